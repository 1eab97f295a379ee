import { appendFile, mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { parseJson } from "../formats/parsing/json-text";
import { setting } from "../runtime/settings";
import type { Judgement, JudgementCache } from "./types";

const Line = z.object({ key: z.string(), score: z.number(), reason: z.string() });

export function defaultCachePath(): string {
  const caches = setting("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
  return setting("EXTRACTBENCH_JUDGE_CACHE") ?? join(caches, "extractbench", "judgements.jsonl");
}

/**
 * Judgements as JSON Lines, only ever appended. Where two runs judged one pair, the first line
 * stands.
 */
export function fileCache(path: string): JudgementCache {
  return {
    async get(keys) {
      // Making the file now shows a path that cannot be written before any call is paid for.
      await mkdir(dirname(path), { recursive: true });
      const lines = await readFile(path, { encoding: "utf8", flag: "a+" });
      const wanted = new Set(keys);
      const found = new Map<string, Judgement>();
      for (const text of lines.split("\n")) {
        const parsed = parseJson(text, path);
        const line = parsed.broken ? undefined : Line.safeParse(parsed.value).data;
        if (line && wanted.delete(line.key))
          found.set(line.key, { score: line.score, reason: line.reason });
      }
      return found;
    },
    // The line break comes first, so that a line torn by a crash does not take the next with it.
    set: (key, judgement) => appendFile(path, `\n${JSON.stringify({ key, ...judgement })}`),
  };
}

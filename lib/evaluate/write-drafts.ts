import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { UserError } from "../errors";
import { documentPath } from "../formats/benchmark/document-files";
import { instructionsPath } from "../formats/benchmark/plain/instructions";
import { writeSidecar } from "../formats/benchmark/sidecars";
import type { Benchmark, BenchmarkEntry } from "../formats/benchmark/types";
import { extensionOf } from "../formats/disk/file-kinds";
import type { SourceFile } from "../formats/disk/files";
import { requireJson } from "../formats/parsing/json-text";
import { stringifyJson, type JsonObject } from "../json/value";
import type { Draft } from "./consensus-files";

function unfinishedSidecar({ document, disputes }: Draft): string {
  const undecided = disputes.map(({ path, kind, candidates }) => ({
    path,
    kind: kind === "missing record" ? "record" : "cell",
    candidates: candidates.map(({ value, voices }) => ({ value, systems: voices })),
  }));
  const sidecar = requireJson(writeSidecar(document), document.id) as JsonObject;
  return stringifyJson({ _undecided: undecided, ...sidecar });
}

/**
 * Writes drafts as a benchmark. The scorer would take an open cell for a true blank, and an open
 * record for one that is not there. So an unfinished draft is written beside its document, which
 * keeps no gold and is not scored.
 */
export function draftWriter(folder: string, benchmark: Benchmark) {
  const { name, description, licence, citation, rulebook, labels } = benchmark;
  const { judge, timeLimitSeconds, rankBy } = benchmark;
  const scoring = { rulebook, judge, timeLimitSeconds, rankBy };
  const info = { name, description, licence, citation, ...scoring, labels };

  async function copy(file: SourceFile, name: string): Promise<void> {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    await copyFile(file.path, path);
  }

  return async (draft: Draft, { id, file, instructions }: BenchmarkEntry): Promise<void> => {
    const stem = join(resolve(folder), id);
    if (!stem.startsWith(resolve(folder) + sep))
      throw new UserError("bad_input", `The id "${id}" would be written outside ${folder}.`);
    const isFinished = !draft.disputes.length;
    await mkdir(dirname(stem), { recursive: true });
    await writeFile(
      `${stem}.test.json`,
      writeSidecar(isFinished ? draft.document : draft.original),
    );
    if (!isFinished) await writeFile(`${stem}.draft.json`, unfinishedSidecar(draft));
    if (file) await copy(file, documentPath(id, extensionOf(file.name)));
    if (instructions) await copy(instructions, instructionsPath(id));
    await writeFile(join(folder, "benchmark.json"), JSON.stringify(info, null, 2));
  };
}

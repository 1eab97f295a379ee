import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { UserError } from "../errors";
import { documentPath } from "../formats/benchmark/document-files";
import { writeSidecar } from "../formats/benchmark/sidecars";
import type { Benchmark, BenchmarkEntry } from "../formats/benchmark/types";
import { extensionOf } from "../formats/disk/file-kinds";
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
  const info = { name, description, licence, citation, rulebook, labels };
  return async (draft: Draft, { id, file }: BenchmarkEntry): Promise<void> => {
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
    if (file) {
      const copy = join(folder, documentPath(id, extensionOf(file.name)));
      await mkdir(dirname(copy), { recursive: true });
      await copyFile(file.path, copy);
    }
    await writeFile(join(folder, "benchmark.json"), JSON.stringify(info, null, 2));
  };
}

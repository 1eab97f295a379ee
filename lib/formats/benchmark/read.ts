import { createHash } from "node:crypto";
import { UserError } from "../../errors";
import { declaresMetrics, schemaFaults, type RulebookName } from "../../scoring";
import { withUnpacked } from "../archives";
import { listPath, type SourceFile } from "../files";
import { checkStorable } from "../text";
import { hubRows } from "./hub-rows";
import { readInfo } from "./info";
import { plain } from "./plain/layout";
import { schemaFolders } from "./schema-folders";
import { sidecars } from "./sidecars";
import type { Benchmark, BenchmarkDocument, BenchmarkEntry } from "./types";

const LAYOUTS = [sidecars, hubRows, schemaFolders, plain];

/** Whether the files are in a layout that names its own schemas, as all but the plain one do. */
export const hasOwnLayout = (files: SourceFile[]) =>
  LAYOUTS.some((layout) => layout !== plain && layout.find(files).length > 0);

export const byId = (a: { id: string }, b: { id: string }) =>
  a.id < b.id ? -1 : a.id > b.id ? 1 : 0;

function entryDeclaresMetrics(entry: BenchmarkEntry): boolean {
  const source = entry.source();
  return (
    source.some((bytes) => bytes.includes("evaluation_config")) &&
    declaresMetrics(entry.read(source).schema)
  );
}

/** An id becomes a path again when the benchmark is downloaded or drafted. */
function checkId(id: string): void {
  checkStorable(id, "A document's id");
  if (id.split(/[/\\]/).some((part) => ["", ".", ".."].includes(part)))
    throw new UserError(
      "bad_input",
      `"${id}" cannot be a document's id: a part of it is empty or climbs out of its folder.`,
    );
}

/** Finds the documents among unpacked files, in whichever layout they are. */
export function readBenchmark(files: SourceFile[], rulebook?: RulebookName): Benchmark {
  for (const layout of LAYOUTS) {
    const entries = layout.find(files).sort(byId);
    if (!entries.length) continue;
    for (const { id } of entries) checkId(id);
    const repeated = entries.find((entry, at) => entry.id === entries[at + 1]?.id);
    if (repeated)
      throw new UserError(
        "bad_input",
        `The benchmark has two documents with the id "${repeated.id}".`,
      );
    const info = readInfo(files);
    const chosen =
      rulebook ??
      info.rulebook ??
      layout.rulebook ??
      (entries.some(entryDeclaresMetrics) ? "declared" : "unified");
    return {
      timeLimitSeconds: layout.timeLimitSeconds,
      ...info,
      rulebook: chosen,
      tagsLength: layout.tagsLength ?? false,
      entries,
    };
  }
  throw new UserError(
    "bad_input",
    "No benchmark was found. Expected a schema.json with documents or gold (gold/name.json, gold.csv), " +
      "sidecars (group/name.test.json), Hugging Face rows (short.jsonl and the like) " +
      "or schema folders (domain/type/name-schema.json with pdf+gold/name.gold.json).",
  );
}

/** Runs a job on the benchmark in a folder or zip. */
export async function withBenchmark<T>(
  path: string,
  use: (benchmark: Benchmark) => Promise<T>,
  rulebook?: RulebookName,
): Promise<T> {
  return withUnpacked(await listPath(path), (files) => use(readBenchmark(files, rulebook)));
}

export function digestOf(parts: (Uint8Array | string)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

/** What a signature names the benchmark's version by. Documents come in id order. */
export function benchmarkDigest(documents: { id: string; digest: string }[]): string {
  return digestOf(documents.map(({ id, digest }) => `${id}\n${digest}\n`));
}

/** Reads a document, and refuses one whose schema cannot be scored by. */
export function loadDocument(
  entry: BenchmarkEntry,
  rulebook: RulebookName,
): { document: BenchmarkDocument; digest: string } {
  const source = entry.source();
  const document = entry.read(source);
  const [fault] = schemaFaults(document.schema, rulebook);
  if (fault)
    throw new UserError(
      "bad_input",
      `The schema of ${entry.id}, at ${fault.path}: ${fault.message}`,
    );
  // The same file once gave other scores, so it must not give the same signature.
  return { document, digest: digestOf(document.unwrappedFrom ? [...source, "unwrapped"] : source) };
}

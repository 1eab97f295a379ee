import { digestOf } from "../../digest";
import { UserError } from "../../errors";
import type { Json } from "../../json/value";
import { declaresMetrics, schemaFaults, type RulebookName } from "../../scoring";
import { withUnpacked } from "../disk/archives";
import { listPath, type SourceFile } from "../disk/files";
import { checkStorable } from "../parsing/text";
import { isUnreadName, UNREAD_NAME_ADVICE } from "../disk/zip-names";
import { withSettledConventions } from "./conventions";
import { hubRows } from "./hub-rows";
import { readInfo } from "./info";
import { longListBench } from "./longlistbench";
import { plain } from "./plain/layout";
import { schemaFolders } from "./schema-folders";
import { sidecars } from "./sidecars";
import { fitOf } from "./truth-fit";
import type { Benchmark, BenchmarkDocument, BenchmarkEntry, TruthNotes, TruthPicks } from "./types";

const LAYOUTS = [sidecars, hubRows, schemaFolders, longListBench, plain];

/** Whether the files are in a layout that names its own schemas, as all but the plain one do. */
export const hasOwnLayout = (files: SourceFile[]) =>
  LAYOUTS.some((layout) => layout !== plain && layout.find(files, {}).entries.length > 0);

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
  if (isUnreadName(id))
    throw new UserError("bad_input", `"${id}" cannot be a document's id. ${UNREAD_NAME_ADVICE}`);
  if (id.split(/[/\\]/).some((part) => ["", ".", ".."].includes(part)))
    throw new UserError(
      "bad_input",
      `"${id}" cannot be a document's id: a part of it is empty or climbs out of its folder.`,
    );
}

/** The keys that have a value, so that they can be laid over others. */
const given = <T extends object>(object: T | undefined) =>
  Object.fromEntries(Object.entries(object ?? {}).filter(([, value]) => value)) as Partial<T>;

/** Finds the documents among unpacked files, in whichever layout they are. */
export function readBenchmark(
  files: SourceFile[],
  rulebook?: RulebookName,
  picked: TruthPicks = {},
): Benchmark {
  const info = readInfo(files);
  const picks = { ...given(info.picks), ...given(picked) };
  let couldHoldTruth: string[] = [];
  for (const layout of LAYOUTS) {
    const { entries, ...found } = layout.find(files, picks);
    couldHoldTruth = found.folders ?? [];
    if (!entries.length) continue;
    entries.sort(byId);
    for (const { id } of entries) checkId(id);
    const repeated = entries.find((entry, at) => entry.id === entries[at + 1]?.id);
    if (repeated)
      throw new UserError(
        "bad_input",
        `The benchmark has two documents with the id "${repeated.id}".`,
      );
    const chosen =
      rulebook ??
      info.rulebook ??
      layout.rulebook ??
      (entries.some(entryDeclaresMetrics) ? "declared" : "unified");
    return {
      timeLimitSeconds: layout.timeLimitSeconds,
      ...info,
      ...given({ ...layout.info, ...given(info) }),
      picks,
      rulebook: chosen,
      tagsLength: layout.tagsLength ?? false,
      layout: layout.name,
      found,
      entries: chosen === "declared" ? withSettledConventions(entries, picks.dateOrder) : entries,
    };
  }
  const advice = couldHoldTruth.length
    ? ` If the ground truth is in ${couldHoldTruth.slice(0, 3).join(" or ")}, pick that (--truth-files).`
    : "";
  throw new UserError(
    "bad_input",
    "No benchmark was found. Expected a schema.json with documents or ground truth (gold/name.json, gold.csv), " +
      "sidecars (group/name.test.json), Hugging Face rows (short.jsonl and the like) " +
      `or schema folders (domain/type/name-schema.json with pdf+gold/name.gold.json).${advice}`,
  );
}

/** Runs a job on the benchmark in a folder or zip. */
export async function withBenchmark<T>(
  path: string,
  use: (benchmark: Benchmark) => Promise<T>,
  rulebook?: RulebookName,
  picks?: TruthPicks,
): Promise<T> {
  return withUnpacked(await listPath(path), (files) => use(readBenchmark(files, rulebook, picks)));
}

/** What a signature names the benchmark's version by. Documents come in id order. */
export function benchmarkDigest(documents: { id: string; digest: string }[]): string {
  return digestOf(documents.map(({ id, digest }) => `${id}\n${digest}\n`));
}

export function checkSchema(id: string, schema: Json, rulebook: RulebookName): void {
  const [fault] = schemaFaults(schema, rulebook);
  if (fault)
    throw new UserError("bad_input", `The schema of ${id}, at ${fault.path}: ${fault.message}`);
}

export interface LoadedDocument {
  document: BenchmarkDocument;
  digest: string;
  notes: Partial<TruthNotes>;
}

/**
 * Reads a document, and refuses one whose schema cannot be scored by. Ground truth of which the
 * rules would score nothing counts as absent, since an empty answer would be perfect against it.
 */
export function loadDocument(entry: BenchmarkEntry, rulebook: RulebookName): LoadedDocument {
  const source = entry.source();
  const { notes: read, ...document } = entry.read(source);
  checkSchema(entry.id, document.schema, rulebook);
  const [unscored] = read?.fieldsWithoutColumn ?? [];
  if (unscored && rulebook === "unified")
    throw new UserError(
      "bad_input",
      `${read!.where} has no column for ${unscored}, and the unified rules score every field. Add the column, or use the declared rules.`,
    );
  const notes = { ...read, fit: read?.fit ?? fitOf(document) };
  const changes = [...(document.unwrappedFrom ? ["unwrapped"] : []), ...(read?.changes ?? [])];
  if (notes.fit?.misfit && rulebook === "declared") {
    document.gold = null;
    changes.push("misfit");
  }
  // The same file once gave other scores, so it must not give the same signature.
  return { document, digest: digestOf([...source, ...changes]), notes };
}

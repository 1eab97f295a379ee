import { countKeys, spoolByContent } from "../../benchmarks/tasks/describe-document";
import { prepareDocument, type StoredFile } from "../../benchmarks/tasks/prepare-benchmark";
import { digestOfChanged } from "../../benchmarks/tasks/rewrite";
import { count } from "../../display";
import { UserError } from "../../errors";
import { withUnpacked } from "../../formats/disk/archives";
import { checkBenchmark, TruthLog } from "../../formats/benchmark/check";
import type { FoundSchema } from "../../formats/benchmark/propose/find-schema";
import { loadDocument } from "../../formats/benchmark/read";
import { hasNoFields, NO_FIELDS } from "../../formats/benchmark/schema";
import type { BenchmarkDocument, BenchmarkEntry } from "../../formats/benchmark/types";
import { withScratch } from "../../formats/disk/files";
import { kindIn, namedKindsOf, withKind } from "../../formats/names/tags";
import { listFields } from "../../gold/rules/list-fields";
import { inheritRules } from "../../gold/rules/write-rules";
import { countEach } from "../../group-by";
import { indentedJson } from "../../json/indent";
import { lookUp } from "../../json/path";
import type { Json } from "../../json/value";
import { jsonBytes, unpackJson } from "../../store/packing";
import { Spool, type SpoolTarget } from "../../store/spool";
import type { Progress } from "../../workers/pool";
import { findFields, isStandIn, type FieldSearch, type PresentSet } from "./find-fields";

const MAX_DOCUMENTS = 2000;
const MAX_EXAMPLE_LENGTH = 2000;

/** The benchmark that the files are added to. */
export interface Existing {
  sets: (Omit<PresentSet, "schema"> & { stored: Uint8Array[] | undefined })[];
  files: Map<string, StoredFile>;
}

interface Input extends Omit<FieldSearch, "sets">, SpoolTarget {
  existing?: Existing;
  needsFile?: boolean;
}

/** The scored fields outside lists that have no value. */
const emptyFields = ({ schema, gold }: BenchmarkDocument) =>
  listFields(schema)
    .filter(({ field, match }) => gold && match !== "skip" && !field.includes("[]"))
    .flatMap(({ field }) => ((lookUp(gold, field) ?? "") === "" ? field : []));

async function read(input: Input, folder: string, onProgress: Progress) {
  const { existing } = input;
  const sets = (existing?.sets ?? []).map(({ stored, ...set }) => ({
    ...set,
    schema: stored && unpackJson<Json>(stored),
  }));
  const { benchmark, sorted } = findFields({ ...input, sets }, folder);
  const { rulebook, timeLimitSeconds } = benchmark;
  const filed = benchmark.entries.filter(({ id, file }) => file || existing?.files.has(id));
  const entries = input.needsFile && filed.length ? filed : benchmark.entries;
  const names = new Set([...entries.map(({ id }) => id), ...(existing?.files.keys() ?? [])]);
  if (names.size > MAX_DOCUMENTS)
    throw new UserError(
      "too_large",
      `That makes ${count(names.size)} documents, and the limit is ${count(MAX_DOCUMENTS)}.`,
    );
  const rules = sets.flatMap(({ schema }) => (schema ? listFields(schema) : []));
  const present = new Map(sets.flatMap((set) => set.documents.map((name) => [name, set] as const)));
  const hinted = new Map(sorted?.documents.map(({ file, kind }) => [file, kind]));
  const kindOf = ({ id, file }: BenchmarkEntry) =>
    present.get(id)?.kind ?? hinted.get(file!) ?? sorted?.rest ?? input.kind;
  // A schema of the benchmark's own has its rules, which may differ from another kind's.
  const isOwn = (kind = "") =>
    !!sorted &&
    sorted.common?.isProposed !== false &&
    sets.some((set) => set.kind === kind && set.schema);
  const log = new TruthLog(benchmark);

  const spool = new Spool(input.spoolPath, input.keyPrefix);
  const documents = [];
  const emptyCells: string[] = [];
  let first: BenchmarkDocument | undefined;
  for (const entry of entries) {
    const loaded = loadDocument(entry, rulebook);
    const { document } = loaded;
    const kind = kindOf(entry) || kindIn(document.tags);
    const given = isStandIn(document.schema) ? NO_FIELDS : document.schema;
    const schema = isOwn(kind) ? given : inheritRules(given, rules);
    if (schema !== document.schema || kind !== kindIn(document.tags)) {
      Object.assign(document, { schema, tags: withKind(document.tags, kind) });
      loaded.digest = digestOfChanged(document);
    }
    const earlier = entry.file ? undefined : existing?.files.get(entry.id);
    const prepared = await prepareDocument(benchmark, entry, loaded, spool, earlier);
    const isUnreadable = !!entry.file && !prepared.fileKey;
    if (input.needsFile && isUnreadable) continue;
    log.add(loaded);
    documents.push(prepared);
    if (loaded.notes.format === "Sheet") emptyCells.push(...emptyFields(document));
    if (!first || (first.gold === null && document.gold !== null)) first = document;
    onProgress(documents.length, entries.length);
  }
  const found = sorted?.common ?? [...(sorted?.found.values() ?? [])][0];
  const { id = "", gold = null, schema = found?.schema ?? NO_FIELDS } = first ?? {};
  const check = checkBenchmark(benchmark, log.findings);
  const spooled = ({ schema, file }: FoundSchema) => ({
    schemaKey: spoolByContent(spool, jsonBytes(schema)),
    schemaKeys: countKeys(schema),
    file: file.name,
  });
  const brought = {
    byKind: new Map([...(sorted?.found ?? [])].map(([kind, each]) => [kind, spooled(each)])),
    common: sorted?.common && spooled(sorted.common),
  };
  const understood = {
    fields: hasNoFields(schema)
      ? []
      : listFields(schema).map(({ field, kind }) => ({ field, kind })),
    schemaFile: found?.file.name ?? null,
    proposedSchema: found?.isProposed ? indentedJson(found.schema) : null,
    hint: sorted?.hint,
    notes: sorted?.notes,
    lists: sorted?.lists,
    knownKinds: namedKindsOf(sets),
    emptyCells: [...countEach(emptyCells)]
      .map(([field, times]) => ({ field, documents: times }))
      .sort((a, b) => b.documents - a.documents),
    example: gold === null ? null : { id, text: indentedJson(gold).slice(0, MAX_EXAMPLE_LENGTH) },
  };
  return {
    documents,
    rulebook,
    timeLimitSeconds,
    understood,
    brought,
    check,
    values: spool.list(),
  };
}

export type Understood = Awaited<ReturnType<typeof read>>["understood"];

/** The fields that the files bring: for single kinds of document, and for any that has none. */
export type Brought = Awaited<ReturnType<typeof read>>["brought"];

/** Reads what an account brings, for a new benchmark or as more for one that it has. */
export function readOwnFiles(input: Input, onProgress: Progress) {
  return withUnpacked(input.files, (files) =>
    withScratch((folder) => read({ ...input, files }, folder, onProgress)),
  );
}

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepareDocument, type StoredFile } from "../../benchmarks/tasks/prepare-benchmark";
import { digestOfChanged } from "../../benchmarks/tasks/rewrite";
import { count } from "../../display";
import { isUserError, UserError } from "../../errors";
import { withUnpacked } from "../../formats/archives";
import { checkBenchmark, TruthLog } from "../../formats/benchmark/check";
import { roleOf } from "../../formats/benchmark/plain/parts";
import { findStraySchema, proposeSchema } from "../../formats/benchmark/propose/find-schema";
import { hasOwnLayout, loadDocument, readBenchmark } from "../../formats/benchmark/read";
import type { Benchmark, BenchmarkDocument, TruthPicks } from "../../formats/benchmark/types";
import { withScratch, type SourceFile } from "../../formats/files";
import { groupBy } from "../../group-by";
import { lookUp } from "../../json/path";
import { stringifyJson, type Json } from "../../json/value";
import type { RulebookName } from "../../scoring";
import { unpackJson } from "../../store/packing";
import { Spool } from "../../store/spool";
import type { Progress } from "../../workers/pool";
import { listFields } from "../../gold/rules/list-fields";
import { inheritRules } from "../../gold/rules/write-rules";

export const MAX_DOCUMENTS = 2000;
const MAX_EXAMPLE_LENGTH = 2000;

/** The benchmark that the files are added to. */
export interface Existing {
  rulebook: RulebookName;
  schemas: Uint8Array[][];
  files: Map<string, StoredFile>;
}

interface Input {
  files: SourceFile[];
  existing?: Existing;
  picks?: TruthPicks;
  needsFile?: boolean;
  spoolPath: string;
  keyPrefix: string;
}

function missingSchema(files: SourceFile[], existing: Existing | undefined): UserError {
  const remedy = existing
    ? "This benchmark's documents have different schemas, so add theirs as schema.json."
    : "Add a JSON Schema, or something to propose one from: an example output, or a sheet of ground truth.";
  const python = files.some(({ name }) => name.endsWith(".py"))
    ? " For a Pydantic model, save json.dumps(Model.model_json_schema()) as schema.json."
    : "";
  return new UserError("bad_input", `The files have no schema. ${remedy}${python}`);
}

/** The schema to add to files in the plain layout that have no `schema.json`. */
function schemaFor({ files, existing, picks }: Input) {
  const stray = findStraySchema(files);
  if (stray) return stray;
  if (existing?.schemas.length === 1)
    return { schema: unpackJson<Json>(existing.schemas[0]!), file: undefined, isProposed: false };
  const proposed = existing ? undefined : proposeSchema(files, picks);
  if (proposed) return proposed;
  throw missingSchema(files, existing);
}

/** Undefined if the files cannot be read until a schema is added. A record may bring its own. */
function readAsTheyAre({ files, existing, picks }: Input): Benchmark | undefined {
  const hasSchema =
    hasOwnLayout(files) || files.some(({ name }) => roleOf(name)?.endsWith("schema"));
  try {
    const benchmark = readBenchmark(files, existing?.rulebook, picks);
    if (!hasSchema) loadDocument(benchmark.entries[0]!, benchmark.rulebook);
    return benchmark;
  } catch (error) {
    if (hasSchema || !isUserError(error)) throw error;
  }
}

function readWithSchema(input: Input, folder: string) {
  const { files, existing, picks } = input;
  const benchmark = readAsTheyAre(input);
  if (benchmark) return { benchmark, found: undefined };

  const found = schemaFor(input);
  const path = join(folder, "schema.json");
  const bytes = Buffer.from(stringifyJson(found.schema));
  writeFileSync(path, bytes);
  const others = files.filter((file) => found.isProposed || file !== found.file);
  const withSchema = [...others, { name: "schema.json", path, size: bytes.length }];
  try {
    return { benchmark: readBenchmark(withSchema, existing?.rulebook, picks), found };
  } catch (error) {
    if (!isUserError(error) || !found.file) throw error;
    const { name } = found.file;
    const message = found.isProposed
      ? `${error.message} The schema was proposed from ${name}.`
      : error.message.replaceAll("schema.json", () => name);
    throw new UserError(error.code, message);
  }
}

const indented = (value: Json) => JSON.stringify(JSON.parse(stringifyJson(value)), null, 2);

/** The scored fields outside lists that have no value. */
const emptyFields = ({ schema, gold }: BenchmarkDocument) =>
  listFields(schema)
    .filter(({ field, match }) => gold && match !== "skip" && !field.includes("[]"))
    .flatMap(({ field }) => ((lookUp(gold, field) ?? "") === "" ? field : []));

async function read(input: Input, folder: string, onProgress: Progress) {
  const { existing } = input;
  const { benchmark, found } = readWithSchema(input, folder);
  const { rulebook, timeLimitSeconds } = benchmark;
  const filed = benchmark.entries.filter(({ id, file }) => file || existing?.files.has(id));
  const entries = input.needsFile && filed.length ? filed : benchmark.entries;
  const names = new Set([...entries.map(({ id }) => id), ...(existing?.files.keys() ?? [])]);
  if (names.size > MAX_DOCUMENTS)
    throw new UserError(
      "too_large",
      `That makes ${count(names.size)} documents, and the limit is ${count(MAX_DOCUMENTS)}.`,
    );
  const rules = (existing?.schemas ?? []).flatMap((schema) => listFields(unpackJson<Json>(schema)));
  const log = new TruthLog(benchmark);

  const spool = new Spool(input.spoolPath, input.keyPrefix);
  const documents = [];
  const emptyCells: string[] = [];
  let first: BenchmarkDocument | undefined;
  for (const entry of entries) {
    const loaded = loadDocument(entry, rulebook);
    log.add(loaded);
    const { document } = loaded;
    const schema = inheritRules(document.schema, rules);
    if (schema !== document.schema)
      loaded.digest = digestOfChanged(Object.assign(document, { schema }));
    const earlier = entry.file ? undefined : existing?.files.get(entry.id);
    documents.push(await prepareDocument(benchmark, entry, loaded, spool, earlier));
    if (loaded.notes.format === "Sheet") emptyCells.push(...emptyFields(document));
    if (!first || (first.gold === null && document.gold !== null)) first = document;
    onProgress(documents.length, entries.length);
  }
  const { id, gold, schema } = first!;
  const check = checkBenchmark(benchmark, log.findings);
  const understood = {
    fields: listFields(schema).map(({ field, kind }) => ({ field, kind })),
    schemaFile: found?.file?.name ?? null,
    proposedSchema: found?.isProposed ? indented(found.schema) : null,
    emptyCells: [...groupBy(emptyCells, (field) => field)]
      .map(([field, { length }]) => ({ field, documents: length }))
      .sort((a, b) => b.documents - a.documents),
    example: gold === null ? null : { id, text: indented(gold).slice(0, MAX_EXAMPLE_LENGTH) },
  };
  return { documents, rulebook, timeLimitSeconds, understood, check, values: spool.list() };
}

export type Understood = Awaited<ReturnType<typeof read>>["understood"];

/** Reads what an account brings, for a new benchmark or as more for one that it has. */
export function readOwnFiles(input: Input, onProgress: Progress) {
  return withUnpacked(input.files, (files) =>
    withScratch((folder) => read({ ...input, files }, folder, onProgress)),
  );
}

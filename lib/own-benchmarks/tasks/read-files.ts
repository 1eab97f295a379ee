import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepareDocument, type StoredFile } from "../../benchmarks/tasks/prepare-benchmark";
import { digestOfChanged } from "../../benchmarks/tasks/rewrite";
import { count } from "../../display";
import { isUserError, UserError } from "../../errors";
import { withUnpacked } from "../../formats/archives";
import { INFO_FILE } from "../../formats/benchmark/info";
import { roleOf } from "../../formats/benchmark/plain/parts";
import { findStraySchema, proposeSchema } from "../../formats/benchmark/propose/find-schema";
import { hasOwnLayout, loadDocument, readBenchmark } from "../../formats/benchmark/read";
import type { Benchmark, BenchmarkDocument } from "../../formats/benchmark/types";
import { withScratch, type SourceFile } from "../../formats/files";
import { stringifyJson, type Json } from "../../json/value";
import type { RulebookName } from "../../scoring";
import { unpackJson } from "../../store/packing";
import { Spool } from "../../store/spool";
import type { Progress } from "../../workers/pool";
import { listFields } from "../rules/list-fields";
import { withRules } from "../rules/write-rules";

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
function schemaFor(files: SourceFile[], existing: Existing | undefined) {
  if (hasOwnLayout(files) || files.some(({ name }) => roleOf(name)?.endsWith("schema")))
    return undefined;
  const stray = findStraySchema(files);
  if (stray) return stray;
  if (existing?.schemas.length === 1)
    return { schema: unpackJson<Json>(existing.schemas[0]!), file: undefined, isProposed: false };
  const proposed = existing ? undefined : proposeSchema(files);
  if (proposed) return proposed;
  throw missingSchema(files, existing);
}

function readWithSchema(files: SourceFile[], existing: Existing | undefined, folder: string) {
  const found = schemaFor(files, existing);
  if (!found) return { benchmark: readBenchmark(files, existing?.rulebook), found };
  const path = join(folder, "schema.json");
  const bytes = Buffer.from(stringifyJson(found.schema));
  writeFileSync(path, bytes);
  const withSchema = [...files, { name: "schema.json", path, size: bytes.length }];
  try {
    return { benchmark: readBenchmark(withSchema, existing?.rulebook), found };
  } catch (error) {
    if (!isUserError(error) || !found.isProposed) throw error;
    const context = `The schema was proposed from ${found.file!.name}.`;
    throw new UserError(error.code, `${error.message} ${context}`);
  }
}

/** In the plain layout, the files that became neither a document, a schema nor ground truth. */
function passedOver(files: SourceFile[], { entries }: Benchmark, schemaFile?: SourceFile) {
  if (hasOwnLayout(files)) return [];
  const used = new Set([schemaFile, ...entries.map(({ file }) => file)]);
  return files
    .filter((file) => !used.has(file) && (roleOf(file.name) ?? "document") === "document")
    .map(({ name }) => name)
    .filter((name) => !INFO_FILE.test(name));
}

const indented = (value: Json) => JSON.stringify(JSON.parse(stringifyJson(value)), null, 2);

async function read(input: Input, folder: string, onProgress: Progress) {
  const { files, existing } = input;
  const { benchmark, found } = readWithSchema(files, existing, folder);
  const { entries, rulebook, timeLimitSeconds } = benchmark;
  const names = new Set([...entries.map(({ id }) => id), ...(existing?.files.keys() ?? [])]);
  if (names.size > MAX_DOCUMENTS)
    throw new UserError(
      "too_large",
      `That makes ${count(names.size)} documents, and the limit is ${count(MAX_DOCUMENTS)}.`,
    );
  const rules = (existing?.schemas ?? [])
    .flatMap((schema) => listFields(unpackJson<Json>(schema)))
    .filter(({ isStated }) => isStated);

  const spool = new Spool(input.spoolPath, input.keyPrefix);
  const documents = [];
  let first: BenchmarkDocument | undefined;
  for (const entry of entries) {
    const loaded = loadDocument(entry, rulebook);
    const { document } = loaded;
    const schema = withRules(document.schema, rules, { keepsStated: true });
    if (schema !== document.schema)
      loaded.digest = digestOfChanged(Object.assign(document, { schema }));
    const earlier = entry.file ? undefined : existing?.files.get(entry.id);
    documents.push(await prepareDocument(benchmark, entry, loaded, spool, earlier));
    if (!first || (first.gold === null && document.gold !== null)) first = document;
    onProgress(documents.length, entries.length);
  }
  const { id, gold, schema } = first!;
  const understood = {
    fields: listFields(schema).map(({ field, kind }) => ({ field, kind })),
    schemaFile: found?.file?.name ?? null,
    proposedSchema: found?.isProposed ? indented(found.schema) : null,
    example: gold === null ? null : { id, text: indented(gold).slice(0, MAX_EXAMPLE_LENGTH) },
    passedOver: passedOver(files, benchmark, found?.file),
  };
  return { documents, rulebook, timeLimitSeconds, understood, values: spool.list() };
}

/** Reads what an account brings, for a new benchmark or as more for one that it has. */
export function readOwnFiles(input: Input, onProgress: Progress) {
  return withUnpacked(input.files, (files) =>
    withScratch((folder) => read({ ...input, files }, folder, onProgress)),
  );
}

// Reads an account's files as a benchmark, with the schemas that they lack put in.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isUserError, UserError } from "../../errors";
import { roleOf } from "../../formats/benchmark/plain/parts";
import type { FoundSchema } from "../../formats/benchmark/propose/find-schema";
import {
  sortKinds,
  type KindChoice,
  type SortedKinds,
} from "../../formats/benchmark/propose/sort-kinds";
import { hasOwnLayout, loadDocument, readBenchmark } from "../../formats/benchmark/read";
import { readSchema } from "../../formats/benchmark/schema";
import type { Benchmark, BenchmarkEntry, TruthPicks } from "../../formats/benchmark/types";
import { readBytes, type SourceFile } from "../../formats/disk/files";
import { requireJson } from "../../formats/parsing/json-text";
import { groupBy } from "../../group-by";
import { valueAt } from "../../json/path";
import { stringifyJson, type Json } from "../../json/value";
import type { RulebookName } from "../../scoring";

/** Some documents of the benchmark that the files are added to. They have no schema if no fields. */
export interface PresentSet {
  kind: string;
  documents: string[];
  schema: Json | undefined;
}

export interface FieldSearch extends KindChoice {
  files: SourceFile[];
  picks?: TruthPicks;
  rulebook?: RulebookName;
  sets: PresentSet[];
  /** Someone will see that documents have no fields, or fields no documents, and can add them. */
  mayBePartial: boolean;
}

/** The layouts take no schema without a field, so this one stands in while the files are read. */
const NONE_YET = "(no fields yet)";
const STAND_IN = { type: "object", properties: { [NONE_YET]: { type: "string" } } };

export const isStandIn = (schema: Json) => !!valueAt(schema, ["properties", NONE_YET]);

const EMPTY: Benchmark = {
  rulebook: "declared",
  labels: {},
  tagsLength: true,
  entries: [],
  layout: "",
  found: {},
};

function missingSchema({ files, sets }: FieldSearch): UserError {
  const remedy =
    sets.length > 1
      ? "This benchmark's documents have different schemas, so add theirs as schema.json."
      : "Add a JSON Schema, or something to propose one from: a sheet that lists the fields, an example output, or a sheet of ground truth.";
  const python = files.some(({ name }) => name.endsWith(".py"))
    ? " For a Pydantic model, save json.dumps(Model.model_json_schema()) as schema.json."
    : "";
  return new UserError("bad_input", `The files have no schema. ${remedy}${python}`);
}

const schemaFilesOf = (files: SourceFile[]) =>
  files.filter(({ name }) => roleOf(name)?.endsWith("schema"));

/** Undefined if the files cannot be read until a schema is added. A record may bring its own. */
function readAsTheyAre({ files, rulebook, picks }: FieldSearch): Benchmark | undefined {
  const hasSchema = hasOwnLayout(files) || schemaFilesOf(files).length > 0;
  try {
    const benchmark = readBenchmark(files, rulebook, picks);
    if (!hasSchema) loadDocument(benchmark.entries[0]!, benchmark.rulebook);
    return benchmark;
  } catch (error) {
    if (hasSchema || !isUserError(error)) throw error;
  }
}

/** A schema.json that came with no document. */
function loneSchema({ files, mayBePartial }: FieldSearch): FoundSchema | undefined {
  const [file, other] = schemaFilesOf(files);
  if (!mayBePartial || !file || other || files.length > 1) return undefined;
  return {
    schema: readSchema(requireJson(readBytes(file), file.name), file.name),
    file,
    isProposed: false,
  };
}

function schemaWriter(folder: string) {
  const written = new Map<Json, Omit<SourceFile, "name">>();
  return (name: string, schema: Json = STAND_IN): SourceFile => {
    if (!written.has(schema)) {
      const path = join(folder, `${written.size}.json`);
      const bytes = Buffer.from(stringifyJson(schema));
      writeFileSync(path, bytes);
      written.set(schema, { path, size: bytes.length });
    }
    return { name, ...written.get(schema)! };
  };
}

function readSorted(
  search: FieldSearch,
  sorted: SortedKinds,
  kinds: Map<string, Json | undefined>,
  folder: string,
) {
  const { sets, rulebook, picks, mayBePartial } = search;
  const { found, common, documents, rest } = sorted;
  const broughtFor = (kind: string) => found.get(kind) ?? common;
  // A schema that is sent as one replaces the kind's, and one that is only proposed never does.
  const schemaOf = (kind: string, present = kinds.get(kind)) =>
    broughtFor(kind)?.isProposed === false
      ? broughtFor(kind)!.schema
      : (present ?? broughtFor(kind)?.schema ?? kinds.get(""));
  const lacksFields = documents.length
    ? documents.some(({ kind }) => !schemaOf(kind))
    : !sets.some(({ schema }) => schema) && !schemaOf(rest);
  if (lacksFields && !mayBePartial) throw missingSchema(search);

  const write = schemaWriter(folder);
  const ofOthers = sets.length > 1 || sets[0]?.kind !== rest ? sets : [];
  const added = [
    write("schema.json", schemaOf(rest)),
    ...documents.flatMap(({ key, kind }) =>
      kind === rest ? [] : write(`schemas/${key}.json`, schemaOf(kind)),
    ),
    ...ofOthers.flatMap(({ kind, schema, documents: names }) =>
      names.map((name) => write(`schemas/${name}.json`, schemaOf(kind, schema))),
    ),
  ];
  const strays = [common, ...found.values()].flatMap((each) =>
    each?.isProposed === false ? each.file : [],
  );
  try {
    const benchmark = readBenchmark(
      [...sorted.files.filter((file) => !strays.includes(file)), ...added],
      rulebook,
      picks,
    );
    // A present document that the files say nothing of was named only by its schema.
    const isMentioned = (entry: BenchmarkEntry) => !!entry.file || entry.source().length > 1;
    const passedOver = benchmark.found.passedOver?.filter(
      (name) => !added.some((file) => file.name === name),
    );
    const entries = ofOthers.length ? benchmark.entries.filter(isMentioned) : benchmark.entries;
    return { ...benchmark, entries, found: { ...benchmark.found, passedOver } };
  } catch (error) {
    if (!isUserError(error) || !common) throw error;
    const { name } = common.file;
    const message = common.isProposed
      ? `${error.message} The fields were taken from ${name}.`
      : error.message.replaceAll("schema.json", () => name);
    throw new UserError(error.code, message);
  }
}

/** `sorted` is absent where the files bring their own schemas. */
export function findFields(
  search: FieldSearch,
  folder: string,
): { benchmark: Benchmark; sorted?: SortedKinds } {
  const { files, picks = {}, sets, mayBePartial } = search;
  const lone = loneSchema(search);
  const asTheyAre = !lone && files.length > 0 && readAsTheyAre(search);
  if (asTheyAre) return { benchmark: asTheyAre };

  const byKind = groupBy(sets, ({ kind }) => kind);
  const kinds = new Map(
    [...byKind].map(([kind, [set, other]]) => [kind, other ? undefined : set!.schema]),
  );
  const known = { kinds, documents: new Set(sets.flatMap(({ documents }) => documents)) };
  const sorted = sortKinds(lone ? [] : files, picks, known, search);
  if (lone) sorted.common = lone;
  const bringsFields = !!sorted.common || sorted.found.size > 0 || sorted.lists.length > 0;
  if (!sorted.hasContent && (!files.length || (bringsFields && mayBePartial)))
    return { benchmark: { ...EMPTY, rulebook: search.rulebook ?? EMPTY.rulebook }, sorted };
  return { benchmark: readSorted(search, sorted, kinds, folder), sorted };
}

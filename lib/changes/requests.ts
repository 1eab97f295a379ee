// Each way to ask for a change: it checks what was sent, and proposes it.
import { z } from "zod";
import { findBenchmark, requireAdmin } from "../accounts/access";
import { policyOf } from "../accounts/policy";
import type { Viewer } from "../accounts/viewer";
import { readReportedTable } from "../benchmarks/reported";
import { UserError } from "../errors";
import { truthPicksSchema } from "../formats/benchmark/picks-schema";
import { FIELD_TYPES, MAX_ROWS, type FieldType } from "../formats/fields/rows";
import type { SourceFile } from "../formats/disk/files";
import { MAX_KIND_LENGTH } from "../formats/names/tags";
import { MAX_FIELDS } from "../gold/rules/list-fields";
import { MATCHES, MATCHES_BY_KIND, type FieldKind, type Match } from "../gold/rules/matches";
import { line, optionalNumber, readInput, requiredLine } from "../input";
import { isRemoteSource, parseSource } from "../sources/source";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { checkMayCreate } from "./admit";
import { isAtStake } from "./fields";
import { importOptionsSchema, slugSchema } from "./import-options";
import { checkAddress } from "./kinds/import";
import { namingSchema, ownSlug, proposeChange } from "./propose";
import type { ImportRequest } from "./types";

/** A program's request is applied with nobody asked. A person's is shown to them first. */
export interface Asking {
  automatic?: boolean;
}

async function proposeImport(
  viewer: Viewer,
  {
    slug,
    source,
    generate,
    picks,
    ...options
  }: z.output<typeof importOptionsSchema> & Pick<ImportRequest, "source" | "generate" | "picks">,
  how: Asking & { files?: SourceFile[] },
) {
  const request: ImportRequest = { kind: "import", options, source, generate, picks };
  checkAddress(slug, await db().benchmark.findUnique({ where: { slug } }), request);
  return proposeChange(viewer, slug, request, how);
}

/** A path on the server is never accepted from a request. */
export async function importRemote(viewer: Viewer, input: unknown, asking: Asking = {}) {
  requireAdmin(viewer);
  const source = line(200).refine(isRemoteSource, "must be hf:owner/name or github:owner/name");
  const options = readInput(importOptionsSchema.extend({ source }), input);
  parseSource(options.source);
  return proposeImport(viewer, options, asking);
}

export async function importArchive(
  viewer: Viewer,
  input: unknown,
  files: SourceFile[],
  asking: Asking = {},
) {
  requireAdmin(viewer);
  const options = readInput(importOptionsSchema, input);
  if (files.length !== 1) throw new UserError("bad_request", "Send the benchmark as one zip file.");
  const picks = readInput(truthPicksSchema, input);
  const zip = { ...files[0]!, name: files[0]!.name.replace(/(\.zip)?$/i, ".zip") };
  return proposeImport(viewer, { ...options, picks }, { ...asking, files: [zip] });
}

/** What is generated is never the same twice, so there is no plan to agree to. */
export async function generateHidden(viewer: Viewer, input: unknown) {
  requireAdmin(viewer);
  const size = optionalNumber(
    z
      .number("must be a number")
      .int("must be a whole number")
      .min(1, "must be at least 1")
      .max(2000, "must be at most 2,000"),
  );
  const { documents, ...options } = readInput(
    importOptionsSchema.extend({ documents: size.default(null) }),
    input,
  );
  return proposeImport(
    viewer,
    { ...options, hidden: true, generate: documents ?? 80 },
    { automatic: true },
  );
}

/** A person names the benchmark when they accept the plan. */
export async function createBenchmark(
  viewer: Viewer,
  input: unknown,
  files: SourceFile[],
  asking: Asking = {},
) {
  const { name } = asking.automatic ? readInput(namingSchema, input) : { name: "" };
  const slug = ownSlug(name);
  const picks = readInput(truthPicksSchema, input);
  const request = { kind: "documents" as const, name, picks };
  return { id: await proposeChange(viewer, slug, request, { ...asking, files }), slug };
}

/** One with no document yet, whose fields come first. */
export async function createEmptyBenchmark(viewer: Viewer, input: unknown) {
  await checkMayCreate(viewer);
  return createBenchmark(viewer, input, [], { automatic: true });
}

export async function addFiles(
  viewer: Viewer,
  slug: string,
  input: unknown,
  files: SourceFile[],
  asking: Asking = {},
) {
  const picks = readInput(truthPicksSchema, input);
  return proposeChange(viewer, slug, { kind: "documents", picks }, { ...asking, files });
}

export async function removeDocuments(viewer: Viewer, slug: string, documents: string[]) {
  await findBenchmark(viewer, slug, "editDocuments");
  if (!documents.length) throw new UserError("bad_request", "Tick the documents to remove first.");
  return proposeChange(viewer, slug, { kind: "removal", documents });
}

/** While there is nothing to lose, a plan would only be one more thing to agree to. */
const askingOn = async (benchmark: Benchmark) => ({ automatic: !(await isAtStake(benchmark)) });

export async function sortDocuments(
  viewer: Viewer,
  slug: string,
  documents: string[],
  input: unknown,
) {
  const benchmark = await findBenchmark(viewer, slug, "editDocuments");
  if (!documents.length) throw new UserError("bad_request", "Tick the documents first.");
  const { kind } = readInput(z.object({ kind: requiredLine(MAX_KIND_LENGTH) }), input);
  return proposeChange(
    viewer,
    slug,
    { kind: "sorting", documents, to: kind },
    await askingOn(benchmark),
  );
}

const texts = z.array(z.string().trim().min(1).max(200)).max(200, "has too many texts");

const ruleSchema = z.object({
  field: z.string(),
  kind: z.enum(Object.keys(MATCHES_BY_KIND) as FieldKind[]),
  match: z.enum(Object.keys(MATCHES) as Match[]).optional(),
  tolerance: z
    .number("must be a number")
    .min(0, "must not be negative")
    .max(1e12, "is too large")
    .optional(),
  critical: z.boolean(),
  dateOrder: z.enum(["day first", "month first"]).optional(),
  decimalMark: z.enum([".", ","]).optional(),
  same: z.array(texts).max(200, "has too many lines").optional(),
  ignoreStart: z.array(z.string().min(1).max(200)).max(200).optional(),
  ignoreEnd: z.array(z.string().min(1).max(200)).max(200).optional(),
});

export async function changeRules(viewer: Viewer, slug: string, input: unknown) {
  await findBenchmark(viewer, slug, "maintain");
  const listed = z.array(z.unknown()).min(1, "must change at least one field").max(MAX_FIELDS);
  const rules = readInput(z.object({ rules: listed }), input).rules.map((each) => {
    const { field } = readInput(z.object({ field: z.string() }), each);
    return readInput(z.record(z.string(), ruleSchema), { [field]: each })[field]!;
  });
  return proposeChange(viewer, slug, { kind: "rules", rules });
}

const rowSchema = z.object({
  id: z.string().max(10_000),
  parent: z.string().max(10_000),
  name: z.string().max(1000),
  key: z.string().max(1000),
  type: z.enum(Object.keys(FIELD_TYPES) as FieldType[]),
  description: z.string().max(100_000),
  choices: z.array(z.string()).optional(),
  rule: ruleSchema.optional(),
  isInner: z.boolean().optional(),
});

const fieldsSchema = z.object({
  set: z.string(),
  from: z.string().optional(),
  rows: z
    .array(rowSchema)
    .max(MAX_ROWS + MAX_FIELDS)
    .optional(),
  text: z.string().optional(),
});

/** A row has a rule only if that is to be written. */
export async function changeFields(viewer: Viewer, slug: string, input: unknown) {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const fields = readInput(fieldsSchema, input);
  const unfit = fields.rows?.find(
    ({ rule }) => rule?.match && !(MATCHES_BY_KIND[rule.kind] as Match[]).includes(rule.match),
  );
  if (unfit) throw new UserError("bad_request", `That rule does not fit the field ${unfit.name}.`);
  return proposeChange(viewer, slug, { kind: "schema", ...fields }, await askingOn(benchmark));
}

const segments = z
  .array(z.union([z.string(), z.number().int().min(0)]))
  .min(1)
  .max(64);

const correctionSchema = z.object({
  document: z.string(),
  contentKey: line(200),
  values: z.array(z.object({ segments, text: z.string().max(100_000, "is too long") })).max(5000),
  removed: z.array(segments).max(5000),
});

export async function correctValues(viewer: Viewer, slug: string, input: unknown) {
  await findBenchmark(viewer, slug, "amend");
  const corrections = readInput(z.array(correctionSchema).max(2000), input).filter(
    ({ values, removed }) => values.length + removed.length > 0,
  );
  if (!corrections.length) throw new UserError("bad_request", "Nothing has been changed.");
  return proposeChange(viewer, slug, { kind: "values", corrections });
}

export const takeDecisions = (viewer: Viewer, slug: string) =>
  proposeChange(viewer, slug, { kind: "decisions" });

/** It only raises questions, or drafts what is missing, so there is no plan to agree to. */
export async function compareSystems(viewer: Viewer, slug: string, { drafts = false } = {}) {
  const benchmark = await findBenchmark(viewer, slug, "review");
  const request = {
    kind: "comparison" as const,
    drafts: drafts && policyOf(benchmark).scoresDrafts,
  };
  const where = { benchmarkId: benchmark.id, kind: request.kind };
  await db().change.deleteMany({ where: { ...where, status: "failed" } });
  const underWay =
    !request.drafts && (await db().change.findFirst({ where: { ...where, status: "planning" } }));
  return underWay ? underWay.id : proposeChange(viewer, slug, request, { automatic: true });
}

const tableSchema = z.object({
  slug: z.string(),
  source: requiredLine(200),
  file: z.file("is required").min(1, "is empty"),
});

export async function loadTable(viewer: Viewer, input: unknown) {
  requireAdmin(viewer);
  const { slug, source, file } = readInput(tableSchema, input);
  const table = readReportedTable(new Uint8Array(await file.arrayBuffer()), file.name, source);
  return proposeChange(viewer, slug, { kind: "table", table });
}

export const restoreTable = (viewer: Viewer, slug: string) =>
  proposeChange(viewer, slug, { kind: "table" });

export async function listCopy(viewer: Viewer, from: string, input: unknown) {
  await findBenchmark(viewer, from, "editDocuments");
  requireAdmin(viewer);
  const { address, name } = readInput(namingSchema.extend({ address: slugSchema }), input);
  return proposeChange(viewer, address, { kind: "listing", from, name });
}

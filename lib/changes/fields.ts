// What the page of a benchmark's fields reads.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { can, findBenchmark } from "../accounts/access";
import { policyOf } from "../accounts/policy";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { shownSchemaOf } from "../benchmarks/document-schema";
import { fieldSetsOf, findFieldSet, type FieldSet } from "../benchmarks/field-sets";
import { fieldsOf } from "../benchmarks/fields";
import { documentsOf, versionInReview, type VersionInfo } from "../benchmarks/versions";
import { NO_FIELDS } from "../formats/benchmark/schema";
import { withScratch } from "../formats/disk/files";
import { lastStep } from "../formats/disk/paths";
import { ruleOf } from "../gold/rules/matches";
import { rowsOfRules, type RuledRow } from "../gold/rules/ruled-rows";
import { readInput } from "../input";
import { indentedJson } from "../json/indent";
import { getStandings } from "../leaderboard/rankings/standings";
import { scoresByField } from "../leaderboard/runs/field-scores";
import { readValue } from "../store/chunks";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { runTask } from "./run-task";

/** Mistakes are counted over this many of the systems. */
const MAX_SYSTEMS = 12;

/** A run that is still under way will bring some too. */
export async function hasOutputs({ id: benchmarkId }: Benchmark): Promise<boolean> {
  const where = { benchmarkId };
  return (await db().submission.count({ where })) + (await db().paidRun.count({ where })) > 0;
}

/** Whether it has ground truth or runs, which a change of its fields could affect. */
export async function isAtStake(benchmark: Benchmark): Promise<boolean> {
  const documents = await documentsOf(await versionInReview(benchmark));
  return documents.some(({ hasGold }) => hasGold) || hasOutputs(benchmark);
}

async function tableOf(set: FieldSet | undefined, version: VersionInfo) {
  if (!set) return { rows: rowsOfRules((await fieldsOf(version)).map(ruleOf)), isFixed: true };
  const stored = set.schemaKey ? await readValue(set.schemaKey) : undefined;
  return runTask("readFieldTable", stored, { lane: "pages" });
}

async function mistakesIn(benchmark: Benchmark, set: FieldSet | undefined, rows: RuledRow[]) {
  const { current, catalog } = await getStandings(benchmark);
  const tags = set?.kind ? [`kind:${set.kind}`] : [];
  const isScored = catalog.documents.some((each) => tags.every((tag) => each.tags.includes(tag)));
  if (!current.length || !isScored) return undefined;
  const scores = await scoresByField(current.slice(0, MAX_SYSTEMS), catalog.slice(tags));
  const faults = new Map(scores.map((row) => [row.field, row.faults]));
  return Object.fromEntries(rows.map(({ id, rule }) => [id, faults.get(rule?.field ?? "") ?? 0]));
}

/**
 * The table of the set of documents with this id, or with null the rules of all. Where there are
 * many sets, a board opens with the rules of all, and an account's own benchmark with its first set.
 */
export async function readFields(viewer: Viewer, slug: string, id: string | null) {
  const benchmark = await findBenchmark(viewer, slug, "seeRules");
  await limitRate("costly requests", viewer);
  const version = await versionInReview(benchmark);
  const sets = await fieldSetsOf(benchmark, await documentsOf(version));
  const isOfAll = sets.length > 1 && (id === null || (!id && policyOf(benchmark).isContest));
  const set = isOfAll ? undefined : (findFieldSet(sets, id ?? "") ?? sets[0]);
  const table = await tableOf(set, version);
  const isDetailed = can.seeDetail(viewer, benchmark);
  return {
    benchmark,
    version,
    sets,
    set,
    ...table,
    mistakes: isDetailed ? await mistakesIn(benchmark, set, table.rows) : undefined,
    isAtStake: !set || (await isAtStake(benchmark)),
  };
}

export const schemaTextOf = async (set: FieldSet) =>
  set.schemaKey ? shownSchemaOf(set, true) : { text: indentedJson(NO_FIELDS), isCut: false };

const fileSchema = z.object({ file: z.file("is required").min(1, "is empty") });

/** The fields that a file gives, for the table. Nothing is stored. */
export async function readFieldsFile(viewer: Viewer, slug: string, input: unknown) {
  await findBenchmark(viewer, slug, "maintain");
  const { file } = readInput(fileSchema, input);
  await limitRate("costly requests", viewer);
  return withScratch(async (scratch) => {
    const path = join(scratch, "fields");
    await writeFile(path, new Uint8Array(await file.arrayBuffer()));
    const source = { name: lastStep(file.name), path, size: file.size };
    return runTask("fieldsInFile", source, { lane: "reading", account: viewer.account!.id });
  });
}

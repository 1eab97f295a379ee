// The tables that a public board has shown, for the log.
import { isDeepStrictEqual } from "node:util";
import { listed, percent } from "../display";
import type { ReportedResult } from "../formats/reported/types";
import { toStorable } from "../formats/parsing/text";
import type { RankBy } from "../scoring";
import { stampOf } from "../stamp";
import { db, newId, type Transaction } from "../store/client";
import type { Prisma, TableUpdate } from "../store/generated/client";
import { earlierTableOf, type ReportedTable, reportedTableOf } from "./reported";

/** An unknown figure is null where it was just read, and absent from a bundled table. */
function contentOf({ category, ranked = true, slices, untimed }: ReportedResult): unknown {
  const withoutNulls = (_: string, value: unknown) => value ?? undefined;
  return JSON.parse(JSON.stringify({ category, ranked, slices, untimed }, withoutNulls));
}

export function compareTables(before: ReportedTable, after: ReportedTable) {
  const former = new Map(before.results.map((result) => [result.system, contentOf(result)]));
  const kept = after.results.filter(({ system }) => former.has(system));
  const added = after.results.map(({ system }) => system).filter((name) => !former.has(name));
  const changed = kept.filter(
    (result) => !isDeepStrictEqual(former.get(result.system), contentOf(result)),
  ).length;
  const removed = former.size - kept.length;
  return { added, changed, removed, isSame: !added.length && !changed && !removed };
}

const MAX_MOVES = 5;

/** The ranked rows' scores by name. A paper that gives only the fields passed is ranked by those. */
function scoresIn({ results }: ReportedTable, rankBy: RankBy): Map<string, number> {
  return new Map(
    results.flatMap(({ system, ranked = true, slices }) => {
      const score = slices[""]?.[rankBy] ?? slices[""]?.passRate;
      return ranked && typeof score === "number" ? [[system, score] as const] : [];
    }),
  );
}

function leadersIn(scores: Map<string, number>): string[] {
  const best = [...scores.values()].reduce((a, b) => Math.max(a, b), 0);
  return [...scores.keys()].filter((system) => scores.get(system) === best).sort();
}

function movesBetween(before: Map<string, number>, after: Map<string, number>): string[] {
  const moves = [...after]
    .map(([system, to]) => ({ system, from: before.get(system) ?? to, to }))
    .filter(({ from, to }) => percent(from) !== percent(to))
    .sort((a, b) => Math.abs(b.to - b.from) - Math.abs(a.to - a.from))
    .slice(0, MAX_MOVES)
    .map(({ system, from, to }) => `${system} went from ${percent(from)} to ${percent(to)}.`);
  const leaders = leadersIn(after);
  if (!leaders.length || isDeepStrictEqual(leaders, leadersIn(before))) return moves;
  const has = leaders.length > 1 ? "share" : "has";
  return [...moves, `${listed(leaders)} now ${has} the table’s best score.`];
}

/** Tables that no change brought, such as the bundled ones, dated as their figures are. */
async function unrecordedTables(
  benchmark: Prisma.BenchmarkWhereInput,
  recorded: TableUpdate[],
  tx: Transaction,
): Promise<TableUpdate[]> {
  const tables = await tx.reportedResult.groupBy({
    by: ["benchmarkId", "source"],
    where: { benchmark, selfReported: false },
    _count: true,
  });
  const boards = await tx.benchmark.findMany({
    where: benchmark,
    select: { id: true, createdAt: true, table: { select: { published: true, checked: true } } },
  });
  const dates = new Map(
    boards.map(({ id, createdAt, table }) => [
      id,
      new Date(table?.published ?? table?.checked ?? createdAt),
    ]),
  );
  const known = new Set(recorded.map(({ benchmarkId, source }) => `${benchmarkId} ${source}`));
  return tables
    .filter(({ benchmarkId, source }) => !known.has(`${benchmarkId} ${source}`))
    .map(({ benchmarkId, source, _count: systems }) => ({
      ...{ id: stampOf([benchmarkId, source]), benchmarkId, source, systems },
      ...{ added: [], changed: 0, removed: 0, moves: [], createdAt: dates.get(benchmarkId)! },
    }));
}

export async function tableUpdatesOf(
  benchmark: Prisma.BenchmarkWhereInput,
  tx: Transaction = db(),
): Promise<TableUpdate[]> {
  const recorded = await tx.tableUpdate.findMany({
    where: { benchmark },
    orderBy: { createdAt: "asc" },
  });
  return [...recorded, ...(await unrecordedTables(benchmark, recorded, tx))];
}

async function isPutBack(tx: Transaction, benchmarkId: string, table: ReportedTable) {
  const earlier = await earlierTableOf(benchmarkId, tx);
  return earlier?.source === table.source && compareTables(earlier, table).isSame;
}

/** Call it before the table is replaced. One that is taken back leaves no trace. */
export async function recordTableUpdate(
  tx: Transaction,
  benchmarkId: string,
  table: ReportedTable,
): Promise<void> {
  const isPublic = { id: benchmarkId, visibility: "public" } as const;
  const benchmark = await tx.benchmark.findFirst({ where: isPublic });
  if (!benchmark) return;
  const before = await reportedTableOf(benchmarkId, tx);
  const updates = await tableUpdatesOf(isPublic, tx);
  const { isSame, added, changed, removed } = compareTables(before, table);
  const source = toStorable(table.source);
  if (isSame && source === before.source) return;

  const outgoing = updates.findLast((each) => each.source === before.source);
  if (outgoing && (await isPutBack(tx, benchmarkId, table))) {
    await tx.tableUpdate.deleteMany({ where: { id: outgoing.id } });
    if (updates.some((each) => each !== outgoing && each.source === source)) return;
  } else if (outgoing) await tx.tableUpdate.createMany({ data: outgoing, skipDuplicates: true });

  const systems = table.results.length;
  if (!systems) return;
  const rankBy = benchmark.rankBy as RankBy;
  const moves = movesBetween(scoresIn(before, rankBy), scoresIn(table, rankBy));
  const differences = before.results.length ? { added, changed, removed, moves } : { added: [] };
  await tx.tableUpdate.create({
    data: { id: newId(), benchmarkId, source, systems, ...differences },
  });
}

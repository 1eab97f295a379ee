import { readReported } from "../formats/reported/read";
import type { ReportedResult, ReportedSlices } from "../formats/reported/types";
import { toStorable } from "../formats/text";
import { db, type Transaction } from "../store/client";
import { dropIfUnused, ensureSystem } from "./systems";
import { touchBoard } from "./versions";

export interface ReportedTable {
  /** Who published it, and where. */
  source: string;
  results: ReportedResult[];
}

export async function replaceReported(
  tx: Transaction,
  benchmarkId: string,
  { source, results }: ReportedTable,
): Promise<void> {
  const { visibility } = await touchBoard(tx, benchmarkId);
  const former = await tx.reportedResult.findMany({
    where: { benchmarkId },
    select: { systemId: true },
  });
  await tx.reportedResult.deleteMany({ where: { benchmarkId } });
  for (const { system, category, pipeline, reasoning, ranked, slices, untimed } of results) {
    const profile = {
      pipeline,
      reasoning,
      kind: category ?? undefined,
      openWeights: category === "OSS" || undefined,
    };
    const found = await ensureSystem(tx, { ownerId: null, name: system, ...profile });
    // A system's profile is public, so a private table adds nothing to one that is there.
    if (visibility === "public") await tx.system.update({ where: { id: found.id }, data: profile });
    await tx.reportedResult.create({
      data: {
        benchmarkId,
        systemId: found.id,
        source: toStorable(source),
        system,
        category,
        ranked,
        slices: slices as object,
        untimed: untimed as object | undefined,
      },
    });
  }
  for (const { systemId } of former) await dropIfUnused(tx, systemId);
}

/** A board's table as it is stored. It has no results if there is none. */
export async function reportedTableOf(
  benchmarkId: string,
  tx: Transaction = db(),
): Promise<ReportedTable> {
  const rows = await tx.reportedResult.findMany({
    where: { benchmarkId },
    include: { profile: true },
    orderBy: { system: "asc" },
  });
  const results = rows.map(({ system, category, ranked, slices, untimed, profile }) => ({
    system,
    category,
    ranked,
    pipeline: profile.pipeline ?? undefined,
    slices: slices as ReportedSlices,
    untimed: (untimed ?? undefined) as ReportedSlices | undefined,
  }));
  return { source: rows[0]?.source ?? "", results };
}

export const earlierTableKey = (benchmarkId: string) => `earlier table ${benchmarkId}`;

/** Keeps the table that is about to be replaced, so that it can be put back. */
export async function keepEarlierTable(tx: Transaction, benchmarkId: string): Promise<void> {
  const key = earlierTableKey(benchmarkId);
  const value = JSON.stringify(await reportedTableOf(benchmarkId, tx));
  await tx.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}

export async function earlierTableOf(benchmarkId: string): Promise<ReportedTable | undefined> {
  const kept = await db().setting.findUnique({ where: { key: earlierTableKey(benchmarkId) } });
  return kept ? (JSON.parse(kept.value) as ReportedTable) : undefined;
}

/** Says of each board whether it has a table that can be put back. */
export async function withEarlierTables<T extends { slug: string }>(boards: T[]) {
  const kept = await db().$queryRaw<{ slug: string }[]>`
    SELECT slug FROM "Benchmark" b JOIN "Setting" s ON s.key = ${earlierTableKey("")} || b.id`;
  return boards.map((board) => ({
    ...board,
    hasEarlierTable: kept.some(({ slug }) => slug === board.slug),
  }));
}

export function readReportedTable(bytes: Uint8Array, name: string, source: string): ReportedTable {
  return { source, results: readReported(bytes, name) };
}

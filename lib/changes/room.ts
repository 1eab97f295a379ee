import { checkRoom, ROW_BYTES } from "../benchmarks/storage";
import { sum } from "../stats/sample";
import { storedSizes } from "../store/chunks";
import { db, pool } from "../store/client";
import type { Plan } from "./types";

/** A version stores each run's figures anew, so they take about as much again as they last did. */
async function figuresBytes(benchmarkId: string): Promise<number> {
  const { rows } = await pool().query<{ bytes: number }>(
    `SELECT coalesce(sum(octet_length(s.figures) + coalesce(octet_length(s.reused), 0) + $2), 0)::float8 AS bytes
     FROM "Version" v JOIN "Scoring" s ON s."versionId" = v.id WHERE v."benchmarkId" = $1 AND v.status = 'live'`,
    [benchmarkId, ROW_BYTES],
  );
  return rows[0]!.bytes;
}

async function erasedBytes({ benchmark, erased }: Plan): Promise<number> {
  const rows = await db().document.findMany({
    where: { benchmarkId: benchmark.id, name: { in: erased } },
    select: { contentKey: true, fileKey: true },
  });
  const keys = new Set(
    rows.flatMap(({ contentKey, fileKey }) => [contentKey, fileKey ?? contentKey]),
  );
  const sizes = await storedSizes([...keys]);
  return sum([...sizes.values()]);
}

async function sentBytes(changeId: string): Promise<number> {
  const { rows } = await pool().query<{ bytes: number }>(
    `SELECT coalesce(sum(octet_length(bytes)), 0)::float8 AS bytes FROM "Chunk"
     WHERE "changeId" = $1 AND key LIKE 'change/%'`,
    [changeId],
  );
  return rows[0]!.bytes;
}

/**
 * Refuses a plan that would take its owner past their limit. Its large values are stored, and so
 * counted, already. One that frees more than it takes is always allowed.
 */
export async function checkRoomFor(plan: Plan, changeId: string): Promise<void> {
  const { id, ownerId } = plan.benchmark;
  if (!ownerId) return;
  const rows = plan.version?.written.map(({ findings }) => findings.length + 2 * ROW_BYTES);
  const added = rows ? sum(rows) + (await figuresBytes(id)) : 0;
  const freed = await erasedBytes(plan);
  if (plan.erased.length && freed >= added) return;
  await checkRoom(ownerId, added - freed - (await sentBytes(changeId)));
}

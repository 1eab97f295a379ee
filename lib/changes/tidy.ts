// Deletes what plans stored and nothing uses.
import { documentsOf, lockBoard, openVersionsOf } from "../benchmarks/versions";
import { db, pool } from "../store/client";
import { contextOf } from "../submissions/read-upload";

const IS_UNUSED = (where: string) => `NOT EXISTS (
  SELECT FROM (
    SELECT unnest(ARRAY["contentKey", "schemaKey", "instructionsKey", "pdfKey", "pdfKey" || '/text']) AS key FROM "Document" ${where}
    UNION SELECT unnest(ARRAY[key, "draftKey"]) FROM "QuestionList" ${where}
    UNION SELECT waiting->>'schemaKey' FROM (
      SELECT id AS "benchmarkId", jsonb_array_elements("waitingFields") AS waiting FROM "Benchmark"
    ) kinds ${where}
  ) used WHERE used.key = "Chunk".key)`;

/** An account pays for what its benchmark stores, so that is tidied as soon as no plan is open. */
export async function tidy(benchmarkId: string): Promise<void> {
  const versions = await openVersionsOf(benchmarkId);
  const contexts = await Promise.all(
    versions.map(async (each) => contextOf(await documentsOf(each))),
  );

  await db().$transaction(async (tx) => {
    // A change is written under the same lock, before it stores anything.
    await lockBoard(tx, benchmarkId);
    const open = await tx.change.count({
      where: { benchmarkId, status: { in: ["planning", "planned", "applying"] } },
    });
    if (open) return;
    await tx.$executeRawUnsafe(
      `DELETE FROM "Chunk" WHERE "benchmarkId" = $1 AND ${IS_UNUSED(`WHERE "benchmarkId" = $1`)}`,
      benchmarkId,
    );
    const used = { scorings: { some: {} } };
    await tx.reading.deleteMany({
      where: {
        upload: { benchmarkId, readings: { some: used } },
        NOT: used,
        context: { notIn: contexts },
      },
    });
  });
}

const HOUR = 3_600_000;

export async function sweepChanges(): Promise<void> {
  await db().change.deleteMany({
    where: {
      status: { in: ["planned", "applied", "failed"] },
      updatedAt: { lt: new Date(Date.now() - 7 * 24 * HOUR) },
    },
  });
  // Its process was killed while the files came in, so nobody was ever told of it.
  await pool().query(
    `DELETE FROM "Change" c WHERE status = 'planning' AND "updatedAt" < $1
       AND NOT EXISTS (SELECT FROM "Job" WHERE id = c.id)`,
    [new Date(Date.now() - 2 * HOUR).toISOString()],
  );
  await pool().query(
    `DELETE FROM "Chunk" WHERE "uploadId" IS NULL AND "scoringId" IS NULL AND "changeId" IS NULL
       AND "writtenAt" < now() - interval '1 day' AND ${IS_UNUSED("")}`,
  );
}

import { count } from "../display";
import { UserError } from "../errors";
import { numberSetting } from "../settings";
import { pool } from "../store/client";

const MB = 1 << 20;

export const storageLimit = () => numberSetting("EXTRACTBENCH_OWN_MB", 1024) * MB;

/** What an account's own benchmarks take as stored: documents, versions, outputs and results. */
export async function storedBytes(ownerId: string): Promise<number> {
  const { rows } = await pool().query<{ bytes: number }>(
    `WITH own AS (SELECT id FROM "Benchmark" WHERE "ownerId" = $1)
     SELECT coalesce(sum(size), 0)::float8 AS bytes FROM (
       SELECT octet_length(c.bytes) AS size FROM own JOIN "Chunk" c ON c."benchmarkId" = own.id
       UNION ALL
       SELECT octet_length(c.bytes) FROM own JOIN "Upload" u ON u."benchmarkId" = own.id
         JOIN "Chunk" c ON c."uploadId" = u.id
       UNION ALL
       SELECT octet_length(c.bytes) FROM own JOIN "Version" v ON v."benchmarkId" = own.id
         JOIN "Scoring" s ON s."versionId" = v.id JOIN "Chunk" c ON c."scoringId" = s.id
       UNION ALL
       SELECT octet_length(r.detail) FROM own JOIN "Version" v ON v."benchmarkId" = own.id
         JOIN "Scoring" s ON s."versionId" = v.id JOIN "Result" r ON r."scoringId" = s.id
     ) sizes`,
    [ownerId],
  );
  return rows[0]!.bytes;
}

/** Refuses what would take an owner past their limit. The site's own benchmarks have none. */
export async function checkRoom(ownerId: string | null, moreBytes = 0): Promise<void> {
  if (!ownerId) return;
  const stored = await storedBytes(ownerId);
  if (stored + moreBytes <= storageLimit()) return;
  const inMb = (bytes: number) => count(Math.ceil(bytes / MB));
  throw new UserError(
    "too_large",
    `One account's benchmarks may take ${inMb(storageLimit())} MB, and this would make ${inMb(stored + moreBytes)} MB (EXTRACTBENCH_OWN_MB). Remove documents or outputs, or delete a benchmark.`,
  );
}

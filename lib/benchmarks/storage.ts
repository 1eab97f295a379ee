import { count } from "../display";
import { UserError } from "../errors";
import { numberSetting } from "../runtime/settings";
import { pool } from "../store/client";

const MB = 1 << 20;

export const storageLimit = () => numberSetting("EXTRACTBENCH_OWN_MB", 1024) * MB;

/** About what a row and its index entries take, beside its large values. */
export const ROW_BYTES = 200;

/** Each table that grows with a benchmark: the size of a row `t`, and the way to it from `own`. */
const TABLES = [
  ["octet_length(t.bytes)", `"Chunk" t ON t."benchmarkId" = own.id`],
  ["octet_length(t.changes)", `"Version" t ON t."benchmarkId" = own.id`],
  ["octet_length(t.findings) + 300", `"Document" t ON t."benchmarkId" = own.id`],
  ["octet_length(t.summary)", `"QuestionList" t ON t."benchmarkId" = own.id`],
  ["octet_length(t.state)", `"Check" t ON t."benchmarkId" = own.id`],
  ["octet_length(t.detail)", `"Flag" t ON t."benchmarkId" = own.id`],
  [
    "octet_length(t.edits)",
    `"Flag" f ON f."benchmarkId" = own.id JOIN "Review" t ON t."flagId" = f.id`,
  ],
  ["coalesce(octet_length(t.receipt), 0)", `"PaidRun" t ON t."benchmarkId" = own.id`],
  [
    "coalesce(octet_length(t.line), 0)",
    `"PaidRun" r ON r."benchmarkId" = own.id JOIN "PaidAnswer" t ON t."runId" = r.id`,
  ],
  ["pg_column_size(t.files) + pg_column_size(t.carried)", `"Upload" t ON t."benchmarkId" = own.id`],
  ...[
    ["octet_length(t.bytes)", "Chunk"],
    ["pg_column_size(t.predictions) + octet_length(t.problems)", "Reading"],
  ].map(([size, table]) => [
    size,
    `"Upload" u ON u."benchmarkId" = own.id JOIN "${table}" t ON t."uploadId" = u.id`,
  ]),
  [
    "coalesce(octet_length(t.figures), 0) + coalesce(octet_length(t.reused), 0)",
    `"Version" v ON v."benchmarkId" = own.id JOIN "Scoring" t ON t."versionId" = v.id`,
  ],
  ...[
    ["octet_length(t.bytes)", "Chunk"],
    ["octet_length(t.detail)", "Result"],
  ].map(([size, table]) => [
    size,
    `"Version" v ON v."benchmarkId" = own.id JOIN "Scoring" s ON s."versionId" = v.id
     JOIN "${table}" t ON t."scoringId" = s.id`,
  ]),
];

const SIZES = TABLES.map(([size, join]) => `SELECT ${size} AS size FROM own JOIN ${join}`);

/** All that an account's own benchmarks take as stored, with the changes that wait for them. */
export async function storedBytes(ownerId: string): Promise<number> {
  const { rows } = await pool().query<{ bytes: number }>(
    `WITH own AS (SELECT id FROM "Benchmark" WHERE "ownerId" = $1),
       waiting AS (SELECT id, request, preview FROM "Change" WHERE "benchmarkId" IN (SELECT id FROM own)
                   OR ("benchmarkId" IS NULL AND kind = 'documents' AND "byId" = $1))
     SELECT coalesce(sum(size + ${ROW_BYTES}), 0)::float8 AS bytes FROM (
       ${SIZES.join(" UNION ALL ")}
       UNION ALL SELECT octet_length(request) + coalesce(octet_length(preview), 0) FROM waiting
       UNION ALL SELECT octet_length(t.bytes) FROM waiting JOIN "Chunk" t ON t."changeId" = waiting.id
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

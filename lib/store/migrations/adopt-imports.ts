// Imports and added documents that were under way become changes, which keep their ids and files.
// It spells both formats out, so that no later change to the code can change what it does.
import type pg from "pg";
import { packJson } from "../packing";

interface Job {
  id: string;
  kind: "import" | "documents";
  payload: Record<string, string | undefined>;
}

interface Adopted {
  slug: string;
  byId: string | null;
  request: object;
  files: { name: string; size: number }[];
}

async function addChange(client: pg.ClientBase, { id, kind }: Job, change: Adopted) {
  const request = packJson({ $version: 1, kind, ...change.request });
  await client.query(
    `INSERT INTO "Change" (id, "benchmarkId", slug, "byId", kind, request, files, automatic)
     VALUES ($1, (SELECT id FROM "Benchmark" WHERE slug = $2), $2,
       (SELECT id FROM "User" WHERE id = $3), $4, $5, $6, true)`,
    [id, change.slug, change.byId, kind, request, JSON.stringify(change.files)],
  );
  await client.query(
    `UPDATE "Job" SET kind = 'change', payload = jsonb_build_object('id', id) WHERE id = $1`,
    [id],
  );
}

async function adoptImport(client: pg.ClientBase, job: Job): Promise<void> {
  const { slug, archiveKey, source, generate, replaces, ...options } = job.payload;
  const request = { source, generate, options: { ...options, ...(replaces && { replace: true }) } };
  // Its size was not kept, and is counted when it is read.
  const files = archiveKey ? [{ name: "benchmark.zip", size: 0 }] : [];
  await addChange(client, job, { slug: slug!, byId: null, request, files });
  await client.query(
    `UPDATE "Chunk" SET key = 'change/' || $1 || '/file/0', "changeId" = $1 WHERE key = $2`,
    [job.id, archiveKey],
  );
}

async function adoptDocuments(client: pg.ClientBase, job: Job): Promise<void> {
  const { uploadId, by } = job.payload;
  const { rows } = await client.query<Pick<Adopted, "slug" | "files">>(
    `SELECT b.slug, u.files FROM "Upload" u JOIN "Benchmark" b ON b.id = u."benchmarkId"
     WHERE u.id = $1 AND NOT u.complete`,
    [uploadId],
  );
  if (!rows[0]) return;
  await addChange(client, job, { ...rows[0], byId: by!, request: {} });
  await client.query(
    `UPDATE "Chunk" SET key = replace(key, 'upload/' || $2, 'change/' || $1), "changeId" = $1,
       "uploadId" = NULL WHERE "uploadId" = $2`,
    [job.id, uploadId],
  );
}

export async function adoptImports(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<Job>(
    `SELECT id, kind, payload FROM "Job"
     WHERE kind IN ('import', 'documents') AND status IN ('queued', 'running')`,
  );
  for (const job of rows) await (job.kind === "import" ? adoptImport : adoptDocuments)(client, job);
  await client.query(`DELETE FROM "Job" WHERE kind IN ('import', 'documents')`);
}

// The flags that comparing the systems raised become one list a document. It spells both formats
// out, so that no later change to the code can change what it does.
import type pg from "pg";
import { jsonBytes, packJson, toChunks, unpackJson } from "../packing";

interface Listed {
  benchmarkId: string;
  name: string;
  draftKey: string | null;
  isOwn: boolean;
}

async function listOne(client: pg.ClientBase, { benchmarkId, name, draftKey, isOwn }: Listed) {
  const { rows } = await client.query<{ source: string; strength: number; detail: Buffer }>(
    `SELECT source, strength, detail FROM "Flag"
     WHERE "benchmarkId" = $1 AND document = $2 AND "closedIn" IS NULL AND source <> 'report'
     ORDER BY strength DESC, "cellKey"`,
    [benchmarkId, name],
  );
  if (!rows.length && !draftKey) return;
  const questions = rows.map(({ source, strength, detail }) => ({
    dispute: unpackJson<{ dispute: unknown }>(detail).dispute,
    source,
    weight: strength,
    camps: [],
  }));
  const { rows: made } = await client.query<{ id: string }>("SELECT gen_random_uuid() AS id");
  const key = `${isOwn ? `own/${benchmarkId}/` : ""}questions/${made[0]!.id}`;
  for (const [index, bytes] of toChunks(jsonBytes({ $version: 1, items: questions })).entries())
    await client.query(
      `INSERT INTO "Chunk" (key, index, bytes, "benchmarkId") VALUES ($1, $2, $3, $4)`,
      [key, index, bytes, isOwn ? benchmarkId : null],
    );

  const asked = questions.filter(({ source }) => source !== "sample");
  const summary = {
    $version: 1,
    runs: [],
    groups: asked.length ? [{ camps: [], count: asked.length, weight: asked[0]!.weight }] : [],
    listed: asked.length,
    samples: questions.length - asked.length,
    scores: [],
    down: [],
    up: [],
    swing: [],
  };
  await client.query(
    `INSERT INTO "QuestionList" ("benchmarkId", document, key, "draftKey", summary)
     VALUES ($1, $2, $3, $4, $5)`,
    [benchmarkId, name, key, draftKey, packJson(summary)],
  );
}

export async function listQuestions(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<Listed>(
    `SELECT d."benchmarkId", d.name, d."draftKey", b."ownerId" IS NOT NULL AS "isOwn"
     FROM "Document" d JOIN "Benchmark" b ON b.id = d."benchmarkId"
     WHERE d.until IS NULL AND (d."draftKey" IS NOT NULL
       OR (d."benchmarkId", d.name) IN (SELECT "benchmarkId", document FROM "Flag"))`,
  );
  for (const document of rows) await listOne(client, document);
}

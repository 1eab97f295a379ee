// Figures of version 1 were 20 floats a document, in this order. It spells both formats out, so
// that no later change to the code can change what it does.
import type pg from "pg";
import { compress, decompress } from "../packing";

const COLUMNS =
  `status valid exact valueF1 correct expected predicted wordHits wordExpected wordClaims
  pageHits pageExpected pageClaims recordsFound recordsExpected fieldsPassed fieldsTotal costUsd
  latencyMs pages`.split(/\s+/);

function toVersion2(packed: Uint8Array): Uint8Array {
  const byDocument = new Float64Array(new Uint8Array(decompress(packed)).buffer);
  const documents = byDocument.length / COLUMNS.length;
  const byColumn = byDocument.map(
    (_, at) => byDocument[(at % documents) * COLUMNS.length + Math.floor(at / documents)]!,
  );
  const header = `${JSON.stringify({ version: 2, documents, columns: COLUMNS })}\n`;
  return compress(Buffer.concat([Buffer.from(header), new Uint8Array(byColumn.buffer)]));
}

export async function nameFigureColumns(client: pg.ClientBase): Promise<void> {
  for (let after = ""; ;) {
    const { rows } = await client.query<{ id: string; figures: Buffer }>(
      `SELECT id, figures FROM "Scoring" WHERE figures IS NOT NULL AND id > $1 ORDER BY id LIMIT 100`,
      [after],
    );
    if (!rows.length) return;
    for (const { id, figures } of rows)
      await client.query(`UPDATE "Scoring" SET figures = $2 WHERE id = $1`, [
        id,
        toVersion2(figures),
      ]);
    after = rows.at(-1)!.id;
  }
}

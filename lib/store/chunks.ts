import { addTo } from "../group-by";
import { pool } from "./client";
import { decompress } from "./packing";

const BATCH_BYTES = 2 << 20;
const BATCH_ROWS = 500;
const PAGE_CHUNKS = 4;

export interface StoredValue {
  key: string;
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

/**
 * Chunks go with the upload, scoring, change or benchmark that owns them. Those of a benchmark, or
 * of nothing, are swept once no document or list of questions names them.
 */
export interface ChunkOwner {
  uploadId?: string;
  scoringId?: string;
  benchmarkId?: string;
  changeId?: string;
}

/**
 * Writes in short statements, so that other queries get their turn. Writing a key again changes
 * nothing. Bytes go through the driver, which sends them as they are, where Prisma would encode
 * them twice.
 */
export async function writeChunks(
  values: Iterable<StoredValue>,
  owner: ChunkOwner = {},
): Promise<void> {
  let rows: [string, number, Uint8Array][] = [];
  let size = 0;
  const flush = async () => {
    if (!rows.length) return;
    const tuples = rows.map(
      (_, at) => `($1, $2, $3, $4, $${3 * at + 5}, $${3 * at + 6}, $${3 * at + 7})`,
    );
    await pool().query(
      `INSERT INTO "Chunk" ("uploadId", "scoringId", "benchmarkId", "changeId", key, index, bytes) VALUES ${tuples.join(", ")}
       ON CONFLICT (key, index) DO UPDATE SET "writtenAt" = now()`,
      [owner.uploadId, owner.scoringId, owner.benchmarkId, owner.changeId, ...rows.flat()],
    );
    rows = [];
    size = 0;
  };
  const written = new Set<string>();
  for (const { key, chunks } of values) {
    if (written.has(key)) continue;
    written.add(key);
    let index = 0;
    for await (const chunk of chunks) {
      rows.push([key, index++, chunk]);
      size += chunk.length;
      if (size >= BATCH_BYTES || rows.length >= BATCH_ROWS) await flush();
    }
  }
  await flush();
}

/**
 * The chunks of each key that exists. Long values come a few chunks at a time, since an answer is
 * held several times over. Keys are looked up one by one, because for `= ANY` Postgres reads a whole
 * table that it has not analysed yet.
 */
export async function readChunks(keys: string[]): Promise<Map<string, Uint8Array[]>> {
  const values = new Map<string, Uint8Array[]>();
  for (let open = [...new Set(keys)], first = 0; open.length; first += PAGE_CHUNKS) {
    const { rows } = await pool().query<{ key: string; bytes: Buffer }>(
      `SELECT key, bytes FROM unnest($1::text[]) AS wanted(key), LATERAL (
         SELECT index, bytes FROM "Chunk" WHERE key = wanted.key AND index >= $2 AND index < $3 ORDER BY index
       ) chunks ORDER BY key, index`,
      [open, first, first + PAGE_CHUNKS],
    );
    for (const { key, bytes } of rows) addTo(values, key, bytes);
    open = open.filter((key) => values.get(key)?.length === first + PAGE_CHUNKS);
  }
  return values;
}

/** How many bytes each value takes as stored. */
export async function storedSizes(keys: string[]): Promise<Map<string, number>> {
  const { rows } = await pool().query<{ key: string; size: number }>(
    `SELECT key, size FROM unnest($1::text[]) AS wanted(key), LATERAL (
       SELECT sum(octet_length(bytes))::float8 AS size FROM "Chunk" WHERE key = wanted.key
     ) sizes WHERE size IS NOT NULL`,
    [keys],
  );
  return new Map(rows.map(({ key, size }) => [key, size]));
}

export async function readValue(key: string): Promise<Uint8Array[]> {
  const chunks = (await readChunks([key])).get(key);
  if (!chunks) throw new Error(`The stored value ${key} is missing.`);
  return chunks;
}

/** One chunk at a time, from index `first` on. */
export async function* streamChunks(key: string, first = 0): AsyncIterable<Uint8Array> {
  for (let index = first; ; index++) {
    const { rows } = await pool().query<{ bytes: Buffer }>(
      `SELECT bytes FROM "Chunk" WHERE key = $1 AND index = $2`,
      [key, index],
    );
    if (!rows[0]) return;
    yield rows[0].bytes;
  }
}

/** A value's own bytes, a chunk at a time. */
export async function* streamValue(key: string): AsyncIterable<Uint8Array> {
  for await (const chunk of streamChunks(key)) yield decompress(chunk);
}

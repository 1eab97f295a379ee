import { db, pool } from "./client";
import { resultPlaces } from "./results";

const PAGE_ROWS = 500;

/**
 * A finished scoring's results as they are stored, by position, for a task process to unpack. They
 * come in short statements, so that other queries get their turn.
 */
export async function readPackedResults(id: string, documents: number): Promise<Uint8Array[]> {
  const placeOf = resultPlaces(
    await db().scoring.findUniqueOrThrow({ where: { id }, select: { id: true, reused: true } }),
  );
  const places = Array.from({ length: documents }, (_, position) => placeOf(position));
  const packed: Uint8Array[] = [];
  for (let first = 0; first < documents; first += PAGE_ROWS) {
    const page = places.slice(first, first + PAGE_ROWS);
    const { rows } = await pool().query<{ detail: Buffer }>(
      `SELECT (SELECT detail FROM "Result" WHERE "scoringId" = place.id AND position = place.at)
       FROM unnest($1::text[], $2::int[]) WITH ORDINALITY AS place(id, at, n) ORDER BY n`,
      [page.map(({ scoringId }) => scoringId), page.map(({ position }) => position)],
    );
    packed.push(...rows.map(({ detail }) => detail));
  }
  return packed;
}

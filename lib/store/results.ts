// A result is stored once, with the scoring that worked it out. Later scorings point to it.
import { setImmediate as letOthersRun } from "node:timers/promises";
import { slicesOf } from "../group-by";
import { cacheOf } from "../runtime/cache";
import { readChunks } from "./chunks";
import { db, pool } from "./client";
import { resultFormat, reusedFormat, type ResultDetail, type Reused } from "./formats";
import { scoresKey, traceKey } from "./keys";
import { predictionKeysOf } from "./readings";

const SCORES_A_QUERY = 50;
const RESULTS_A_QUERY = 500;
const RESULTS_AT_A_TIME = 100;

export interface ResultPlace {
  scoringId: string;
  position: number;
}

/** Where each of a finished scoring's results is stored. */
export function resultPlaces(scoring: { id: string; reused: Uint8Array | null }) {
  const places: Reused["places"] = scoring.reused ? reusedFormat.unpack(scoring.reused).places : [];
  const reused = new Map(places.map(([at, scoringId, position]) => [at, { scoringId, position }]));
  return (position: number): ResultPlace =>
    reused.get(position) ?? { scoringId: scoring.id, position };
}

async function placesOf(id: string) {
  const select = { id: true, reused: true };
  return resultPlaces(await db().scoring.findUniqueOrThrow({ where: { id }, select }));
}

/** The results that a scoring worked out itself, by position. */
export async function ownResults(
  scoringId: string,
  positions?: number[],
): Promise<Map<number, ResultDetail>> {
  const rows = await db().result.findMany({
    where: { scoringId, position: positions && { in: positions } },
  });
  const results = new Map<number, ResultDetail>();
  for (const { position, detail } of rows) {
    results.set(position, resultFormat.unpack(detail));
    if (results.size % RESULTS_AT_A_TIME === 0) await letOthersRun();
  }
  return results;
}

/** All of a finished scoring's results, in the order of their positions. */
export async function readResults(scoringId: string): Promise<ResultDetail[]> {
  const { reused } = await db().scoring.findUniqueOrThrow({
    where: { id: scoringId },
    select: { reused: true },
  });
  const results: ResultDetail[] = [];
  for (const [position, result] of await ownResults(scoringId)) results[position] = result;
  const places = reused ? reusedFormat.unpack(reused).places : [];
  for (const source of new Set(places.map(([, id]) => id))) {
    const taken = places.filter(([, id]) => id === source);
    const stored = await ownResults(
      source,
      taken.map(([, , position]) => position),
    );
    for (const [at, , position] of taken) results[at] = stored.get(position)!;
  }
  return results;
}

/** The same as they are stored, for a task process to unpack. */
export async function readPackedResults(id: string, documents: number): Promise<Uint8Array[]> {
  const placeOf = await placesOf(id);
  const places = Array.from({ length: documents }, (_, position) => placeOf(position));
  const packed: Uint8Array[] = [];
  // In short statements, so that other queries get their turn.
  for (const page of slicesOf(places, RESULTS_A_QUERY)) {
    const { rows } = await pool().query<{ detail: Buffer }>(
      `SELECT (SELECT detail FROM "Result" WHERE "scoringId" = place.id AND position = place.at)
       FROM unnest($1::text[], $2::int[]) WITH ORDINALITY AS place(id, at, n) ORDER BY n`,
      [page.map(({ scoringId }) => scoringId), page.map(({ position }) => position)],
    );
    packed.push(...rows.map(({ detail }) => detail));
  }
  return packed;
}

/** The packed confidence scores of a finished scoring's documents, where they have any. */
export async function readScores(scoringId: string, positions: number[]) {
  const places = positions.map(await placesOf(scoringId));
  const keys = places.map((place) => scoresKey(place.scoringId, place.position));
  const stored = new Map<string, Uint8Array[]>();
  // In short statements, so that other queries get their turn.
  for (const page of slicesOf(keys, SCORES_A_QUERY))
    for (const [key, chunks] of await readChunks(page)) stored.set(key, chunks);
  return keys.map((key) => stored.get(key));
}

type CellKeys = (document: { name: string; position: number | null }) => {
  prediction: string | undefined;
  trace: string;
};

async function readCellKeys(scoringId: string): Promise<CellKeys> {
  const scoring = await db().scoring.findUniqueOrThrow({
    where: { id: scoringId },
    select: { id: true, reused: true, reading: { select: { predictions: true } } },
  });
  const placeOf = resultPlaces(scoring);
  const predictions = predictionKeysOf(scoring.reading!);
  return ({ name, position }) => {
    const place = placeOf(position!);
    return { prediction: predictions.get(name), trace: traceKey(place.scoringId, place.position) };
  };
}

const cachedKeys = cacheOf<CellKeys>("cell keys", 100);

/** The keys of the chunks from which a finished scoring's cells are laid out. */
export const cellKeysOf = (scoringId: string) =>
  cachedKeys([scoringId], () => readCellKeys(scoringId));

// A large run is shared by letting idle machines score parts of it. The run's own job goes through
// every batch from the front and skips what is stored, and the parts are taken from the back. So
// the job never waits for a part, and a part that fails or is never taken costs nothing.
import type { DocumentInfo } from "../benchmarks/versions";
import { enqueue, IDLE_PRIORITY } from "../jobs/queue";
import { setting } from "../runtime/settings";
import { db } from "../store/client";

export const PART = "score part";

/** Below this many batches, a run is over about when another machine would have begun. */
const MIN_BATCHES = 4;
const MAX_PARTS = 16;

export interface PartPayload {
  id: string;
  positions: number[];
}

/** The embedded database serves one machine. */
export const mayHaveOtherMachines = () => setting("DATABASE_URL") !== undefined;

/** The positions of each part's documents. The first batch is always the job's own. */
export function splitIntoParts(batches: Pick<DocumentInfo, "position">[][]): number[][] {
  if (batches.length < MIN_BATCHES) return [];
  const fromBack = batches.slice(1).reverse();
  const size = Math.ceil(fromBack.length / MAX_PARTS);
  const parts: number[][] = [];
  while (fromBack.length) {
    const documents = fromBack.splice(0, size).flat();
    parts.push(documents.map(({ position }) => position!));
  }
  return parts;
}

export async function offerParts(id: string, account: string, parts: number[][]): Promise<void> {
  await db().$transaction(async (tx) => {
    const options = { account, priority: IDLE_PRIORITY, scoringId: id };
    for (const [at, positions] of parts.entries())
      await enqueue(tx, `${id}-${at}`, PART, { id, positions }, options);
  });
}

/** Those that are running stop too. */
export async function withdrawParts(id: string): Promise<void> {
  await db().job.deleteMany({ where: { scoringId: id, kind: PART } });
}

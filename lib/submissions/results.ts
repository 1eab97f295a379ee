import { db } from "../db/client";
import { unpackJson } from "../formats/packing";
import type { ResultDetail } from "../sandbox/score-batch";

export async function readResults(scoringId: string): Promise<ResultDetail[]> {
  const rows = await db().result.findMany({
    where: { scoringId },
    orderBy: { position: "asc" },
    select: { detail: true },
  });
  return rows.map(({ detail }) => unpackJson<ResultDetail>(detail));
}

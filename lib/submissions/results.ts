import { db } from "../store/client";
import { unpackJson } from "../store/packing";
import type { ResultDetail } from "./tasks/score-batch";

export async function readResults(scoringId: string): Promise<ResultDetail[]> {
  const rows = await db().result.findMany({
    where: { scoringId },
    orderBy: { position: "asc" },
    select: { detail: true },
  });
  return rows.map(({ detail }) => unpackJson<ResultDetail>(detail));
}

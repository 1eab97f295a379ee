import type { Estimate } from "../../gold/estimate";
import type { Slice } from "../scores/catalog";
import type { Run } from "../scores/runs";
import { estimateOn } from "./estimate";
import type { Standings } from "./standings";

export type Unsettled = Pick<Estimate, "open" | "ranges">;

/** Set while open questions can change which of the runs is best on a slice. None may then be called so. */
export async function unsettledOn(
  standings: Standings,
  slice: Slice,
  runs?: Run[],
): Promise<Unsettled | undefined> {
  const estimate = await estimateOn(standings, slice, runs);
  return estimate?.verdict === "open" ? estimate : undefined;
}

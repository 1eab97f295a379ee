import { policyOf } from "../../accounts/policy";
import { openOutcome } from "../../benchmarks/open-questions";
import { documentWeights, type Range } from "../../stats/sample";
import type { Slice } from "../scores/catalog";
import { scoresOf, type Run } from "../scores/runs";
import type { Standings } from "./standings";

export interface Unsettled {
  /** How many questions about the ground truth are open. */
  open: number;
  /** The accuracy that each run could have once they are answered, by its id. */
  ranges: Map<string, Range>;
}

/** Set while open questions can change which of the runs is best on a slice. None may then be called so. */
export async function unsettledOn(
  { benchmark, version, catalog, current }: Standings,
  slice: Slice,
  runs: Run[] = current,
): Promise<Unsettled | undefined> {
  if (!policyOf(benchmark).scoresDrafts) return undefined;
  const weights = documentWeights(slice.strata);
  const documents = slice.positions.map((position, at) => ({
    name: catalog.documents[position]!.name,
    weight: weights[at]!,
  }));
  const contestants = runs.map((run) => ({ id: run.submission.id, scores: scoresOf(run, slice) }));
  const outlook = await openOutcome(benchmark, version, documents, contestants);
  return outlook?.canChangeWinner ? outlook : undefined;
}

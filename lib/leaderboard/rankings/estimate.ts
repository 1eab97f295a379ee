import { policyOf } from "../../accounts/policy";
import { openOutcome } from "../../benchmarks/open-questions";
import { MARGIN, type Estimate } from "../../gold/estimate";
import { documentWeights } from "../../stats/sample";
import type { Slice } from "../scores/catalog";
import { scoresOf, type Run } from "../scores/runs";
import type { Standings } from "./standings";

/** What the runs would score on a slice were every question answered. Undefined if none is open. */
export async function estimateOn(
  { benchmark, version, catalog, current }: Standings,
  slice: Slice,
  runs: Run[] = current,
): Promise<Estimate | undefined> {
  if (!policyOf(benchmark).scoresDrafts) return undefined;
  const weights = documentWeights(slice.strata);
  const documents = slice.positions.map((position, at) => ({
    name: catalog.documents[position]!.name,
    weight: weights[at]!,
  }));
  const contestants = runs.map((run) => ({ id: run.submission.id, scores: scoresOf(run, slice) }));
  const outlook = await openOutcome(benchmark, version, documents, contestants);
  if (!outlook) return undefined;
  const { open, scores, ranges, canChangeWinner, contenders } = outlook;
  const verdict = canChangeWinner ? "open" : "clear";
  return { verdict, leaders: [...contenders], margin: MARGIN, scores, ranges, open };
}

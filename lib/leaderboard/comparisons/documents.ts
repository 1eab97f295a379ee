import { policyOf } from "../../accounts/policy";
import { scoresOf } from "../scores/runs";
import { attemptedByAll, hasAttempted } from "../scores/attempted";
import { scoresBy } from "./find-contenders";
import type { Comparison } from "./read-comparison";

/** The contenders whose documents may be shown, each with its place in the comparison. */
export function detailedRuns({ benchmark, contenders }: Comparison) {
  if (!policyOf(benchmark).showsDetail) return [];
  return contenders.flatMap(({ run }, series) => (run ? { run, series } : []));
}

/** Those, and the reported ones whose scores by document are published. */
export function scoredByDocument({ benchmark, contenders }: Comparison) {
  if (!policyOf(benchmark).showsDetail) return [];
  return contenders.flatMap((contender, series) => {
    const scores = scoresBy(contender);
    return scores ? { run: contender.run, scores, series } : [];
  });
}

/** The positions of the documents in view that all those runs attempted. */
export function sharedPositions(comparison: Comparison): number[] {
  const runs = detailedRuns(comparison).map(({ run }) => run);
  return attemptedByAll(runs, comparison.slice).positions;
}

/**
 * The documents that at least two runs attempted, with the widest disagreement first. A run that
 * skipped one has no score there.
 */
export function compareDocuments(comparison: Comparison) {
  const { standings, slice } = comparison;
  const runs = scoredByDocument(comparison).map(({ scores }) => ({
    run: scores,
    all: scoresOf(scores, slice),
  }));
  return slice.positions
    .flatMap((position, at) => {
      const scores = runs.map(({ run, all }) => (hasAttempted(run, position) ? all[at]! : null));
      const known = scores.filter((score) => score !== null);
      if (known.length < 2) return [];
      const { name, title } = standings.catalog.documents[position]!;
      return { name, title, scores, gap: Math.max(...known) - Math.min(...known) };
    })
    .sort((a, b) => b.gap - a.gap);
}

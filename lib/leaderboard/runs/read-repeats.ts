import { roundScore } from "../../accounts/hidden-answers";
import { policyOf } from "../../accounts/policy";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import { FlipTotals } from "../../evaluate/cell-flips";
import { varianceOf } from "../../stats/repeats";
import type { Slice } from "../scores/catalog";
import { attemptedByAll } from "../scores/attempted";
import { runTask } from "../comparisons/run-task";
import { storedAnswers, unlessTooMany } from "../comparisons/stored-answers";
import { scoresOf, type Run } from "../scores/runs";
import { cacheOf } from "../../runtime/cache";
import type { Standings } from "../rankings/standings";
import { repeatsOf, scoringsOf } from "../scores/mean";

const MAX_FIELDS = 1000;

/** A mean with its runs and their spread. A single run is its own mean, and has no spread. */
export function describeRepeats(standings: Standings, mean: Run, slice: Slice) {
  const ranking = standings.ranking(slice);
  const figure = ranking.rankBy;
  const runs = repeatsOf(mean).map((run) => ranking.entryOf(run));
  const spread = mean.repeats ? Math.sqrt(varianceOf(runs.map((run) => run[figure]!))) : null;
  return {
    group: mean.submission.repeatGroup,
    figure,
    mean: { ...ranking.entryOf(mean), interval: ranking.intervalOf(mean) },
    spread: spread && policyOf(standings.benchmark).roundsFigures ? roundScore(spread) : spread,
    runs,
  };
}

async function totalFlips(standings: Standings, repeats: Run[], positions: number[]) {
  const totals = new FlipTotals();
  const { rulebook } = standings.version!;
  const scores = repeats.map((run) => scoresOf(run, { positions }));
  const faulty = positions.filter((_, at) => scores.some((own) => own[at] !== 1));
  for await (const { names, documents } of storedAnswers(standings, repeats, faulty)) {
    const flips = await runTask("findFlips", { rulebook, documents }, { lane: "large" });
    names.forEach((name, at) => totals.add(name, flips[at]!));
  }
  const { fields, cells } = totals.result();
  return { documents: positions.length, cells, fields: fields.slice(0, MAX_FIELDS) };
}

const shareFlips = cacheOf<Awaited<ReturnType<typeof totalFlips>> | null>("flips", 200);

/**
 * The cells that are right in some repeats and not in others, in the documents that all attempted.
 * Null with hidden answers, and where the cells cannot be laid out.
 */
export async function readFlips(viewer: Viewer, standings: Standings, mean: Run, slice: Slice) {
  const { repeats } = mean;
  if (!repeats || !policyOf(standings.benchmark).showsDetail) return null;
  const { positions } = attemptedByAll(repeats, slice);
  await limitRate("costly requests", viewer);
  return shareFlips([scoringsOf(mean), mean.timeLimitSeconds, positions], () =>
    unlessTooMany(totalFlips(standings, repeats, positions)),
  );
}

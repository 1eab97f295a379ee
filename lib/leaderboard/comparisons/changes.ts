import { policyOf } from "../../accounts/policy";
import { ChangeTotals } from "../../evaluate/cell-changes";
import { addDocument, emptyTally } from "../../evaluate/gate/tally";
import type { Run } from "../scores/runs";
import { cacheOf } from "../../runtime/cache";
import type { Standings } from "../rankings/standings";
import { sharedPositions } from "./documents";
import type { Comparison } from "./read-comparison";
import { runTask } from "./run-task";
import { storedAnswers, unlessTooMany } from "./stored-answers";

const MAX_FIELDS = 1000;

async function totalChanges(standings: Standings, before: Run, after: Run, positions: number[]) {
  const totals = new ChangeTotals();
  const tally = emptyTally();
  const { rulebook } = standings.version!;
  for await (const { names, documents } of storedAnswers(standings, [before, after], positions)) {
    const changes = await runTask("findChanges", { rulebook, documents }, { lane: "large" });
    changes.forEach((change, at) => {
      addDocument(tally, change);
      if (change.before.status !== "missing" && change.after.status !== "missing")
        totals.add(names[at]!, change.changes);
    });
  }
  const { fields, ...sums } = totals.result();
  return {
    shared: { ...sums, fields: fields.slice(0, MAX_FIELDS) },
    evidence: await runTask("weighEvidence", tally, { lane: "large" }),
  };
}

/** What the gate needs of a comparison. */
export type Gated = Pick<
  Comparison,
  "benchmark" | "standings" | "contenders" | "slice" | "isBaselineFirst"
>;

/**
 * Which of two runs the other is measured against: the baseline that was asked for; else of one
 * system's, the pinned or else the earlier; and of two systems', the first.
 */
export function beforeAndAfter({ contenders, isBaselineFirst }: Gated) {
  const [first, second] = contenders.flatMap(({ run }, series) => (run ? { run, series } : []));
  if (!first || !second || contenders.length > 2) return undefined;
  const a = first.run.submission;
  const b = second.run.submission;
  const isOneSystem = a.systemId === b.systemId;
  const isReversed =
    !isBaselineFirst && isOneSystem && !a.pinned && (b.pinned || b.createdAt < a.createdAt);
  return { isOneSystem, before: isReversed ? second : first, after: isReversed ? first : second };
}

const shareChanges = cacheOf<Awaited<ReturnType<typeof totalChanges>> | null>("changes", 200);

/**
 * One pass over the cells of two runs. Null for any other comparison, for hidden answers, and where
 * an earlier scorer's cells, or too many, cannot be laid out.
 */
async function compareCells(comparison: Gated) {
  const sides = beforeAndAfter(comparison);
  if (!sides || !policyOf(comparison.benchmark).showsDetail) return null;
  const before = sides.before.run;
  const after = sides.after.run;
  const { positions } = comparison.slice;
  const dependsOn = [before.scoringId, after.scoringId, before.timeLimitSeconds, positions];
  const totals = await shareChanges(dependsOn, () =>
    unlessTooMany(totalChanges(comparison.standings, before, after, positions)),
  );
  return totals && { before: before.submission.id, after: after.submission.id, ...totals };
}

/** The cells fixed and broken between two runs, in the documents that both attempted. */
export async function readChanges(comparison: Comparison) {
  const cells = await compareCells(comparison);
  if (!cells) return null;
  const { before, after, shared } = cells;
  return { before, after, documents: sharedPositions(comparison).length, ...shared };
}

/** What the gate decides by. It covers every document in view, attempted or not. */
export async function readEvidence(comparison: Gated) {
  return (await compareCells(comparison))?.evidence ?? null;
}

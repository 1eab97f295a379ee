import { ChangeTotals } from "../../evaluate/cell-changes";
import type { Run } from "../runs";
import type { Standings } from "../standings";
import { detailedRuns, sharedPositions } from "./documents";
import type { Comparison } from "./read-comparison";
import { runTask } from "./run-task";
import { sharedWork } from "./shared-work";
import { storedAnswers, unlessTooMany } from "./stored-answers";

const MAX_FIELDS = 1000;

async function totalChanges(standings: Standings, before: Run, after: Run, positions: number[]) {
  const totals = new ChangeTotals();
  const { rulebook } = standings.version!;
  for await (const { names, documents } of storedAnswers(standings, [before, after], positions)) {
    const changes = await runTask("findChanges", { rulebook, documents }, { lane: "large" });
    names.forEach((name, at) => totals.add(name, changes[at]!));
  }
  const { fields, ...sums } = totals.result();
  return { ...sums, fields: fields.slice(0, MAX_FIELDS) };
}

/**
 * Which of two runs the other is measured against: of one system's, the pinned or else the earlier;
 * of two systems', the first.
 */
export function beforeAndAfter(comparison: Comparison) {
  const [first, second] = detailedRuns(comparison);
  if (!first || !second || comparison.contenders.length > 2) return undefined;
  const a = first.run.submission;
  const b = second.run.submission;
  const isOneSystem = a.systemId === b.systemId;
  const isReversed = isOneSystem && !a.pinned && (b.pinned || b.createdAt < a.createdAt);
  return { isOneSystem, before: isReversed ? second : first, after: isReversed ? first : second };
}

const shareChanges = sharedWork<Awaited<ReturnType<typeof totalChanges>> | null>("changes", 200);

/**
 * The cells fixed and broken between two runs, in the documents that both attempted. Null for any
 * other comparison, and where an earlier scorer's cells, or too many, cannot be laid out.
 */
export async function readChanges(comparison: Comparison) {
  const sides = beforeAndAfter(comparison);
  if (!sides) return null;
  const before = sides.before.run;
  const after = sides.after.run;
  const positions = sharedPositions(comparison);
  const dependsOn = [before.scoringId, after.scoringId, before.timeLimitSeconds, positions];
  const totals = await shareChanges(dependsOn, () =>
    unlessTooMany(totalChanges(comparison.standings, before, after, positions)),
  );
  const ids = { before: before.submission.id, after: after.submission.id };
  return totals && { ...ids, documents: positions.length, ...totals };
}

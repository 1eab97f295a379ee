// The caller of each of these holds the benchmark's lock.
import { SHARED_BY_COLLEAGUES } from "../accounts/policy";
import { noteRunsChanged } from "../benchmarks/runs-changed";
import { UserError } from "../errors";
import type { Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { checkName } from "./names";
import { groupOf, withRepeats } from "./repeats";
import { reasonToHold } from "./screening";

/**
 * Makes a public run stand for its system, unless one that was published later already does. The
 * earliest of a group of repeats stands for them all.
 */
export async function putOnBoard(tx: Transaction, run: Submission): Promise<void> {
  const group = await groupOf(tx, run, { visibility: "public" });
  const submission = group[0]!;
  const { id, benchmarkId, systemId, system, category, organisation, link } = submission;
  const publishedAt = new Date(Math.max(...group.map((each) => Number(each.publishedAt))));
  const { key } = await tx.system.findUniqueOrThrow({ where: { id: systemId } });
  const underSharedName = { profile: { key }, benchmark: SHARED_BY_COLLEAGUES };
  const OR = [{ systemId }, underSharedName];
  const standing = { benchmarkId, OR, onBoard: true, id: { not: id } };
  const onBoard = !(await tx.submission.count({
    where: { ...standing, publishedAt: { gt: publishedAt } },
  }));
  await tx.submission.update({ where: { id }, data: { onBoard } });
  if (!onBoard) return;
  await tx.submission.updateMany({ where: standing, data: { onBoard: false } });
  if (!submission.ownerId) return;
  const stated = {
    kind: category || undefined,
    organisation: organisation || undefined,
    link: link || undefined,
  };
  await tx.system.updateMany({
    where: { id: systemId, submissions: { some: { id, benchmark: { visibility: "public" } } } },
    data: { name: system, ...stated },
  });
}

export const liveScoringOf = (tx: Transaction, submissionId: string) =>
  tx.scoring.findFirst({
    where: { submissionId, current: true, version: { status: "live" } },
    select: { id: true, status: true },
  });

/**
 * The scored private runs of a scored submission's group, each with its scoring. Undefined while
 * one is still being scored: they are then all marked, and the last to finish publishes them.
 */
async function readyToPublish(tx: Transaction, submission: Submission, scoringId: string) {
  const group = await groupOf(tx, submission, { visibility: "private" });
  await tx.submission.updateMany({
    where: { ...withRepeats(submission), visibility: "private" },
    data: { publishOnceDone: true },
  });
  const scored = new Map<Submission, string>();
  for (const run of group) {
    const scoring =
      run.id === submission.id
        ? { id: scoringId, status: "scored" }
        : await liveScoringOf(tx, run.id);
    if (scoring?.status === "scored") scored.set(run, scoring.id);
    else if (scoring?.status !== "failed") return undefined;
  }
  return scored;
}

/** The first reason to hold any of the runs. */
async function reasonToHoldAny(
  tx: Transaction,
  scored: Map<Submission, string>,
  benchmark: Benchmark,
) {
  for (const [run, scoringId] of scored) {
    const reason = await reasonToHold(tx, run, benchmark, scoringId);
    if (reason) return scored.size > 1 ? `One of these repeats is in doubt. ${reason}` : reason;
  }
  return undefined;
}

/**
 * Publishes a scored submission with its repeats, or holds them for an admin. While a repeat is
 * still being scored, they all wait for it. One that is public already takes its system's place.
 */
export async function publishScored(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
  scoringId: string,
  askedAt = submission.createdAt,
): Promise<void> {
  const { visibility, systemId } = submission;
  if (visibility === "blocked")
    throw new UserError("forbidden", "An admin has taken this submission down.");
  if (visibility === "held" || submission.onBoard) return;
  const system = await tx.system.findUniqueOrThrow({ where: { id: systemId } });
  // Whether a new run may replace a colleague's was decided when it was sent.
  await checkName(tx, benchmark, system, { mayReplace: !submission.publishedAt });
  const scored = await readyToPublish(tx, submission, scoringId);
  if (!scored) return;
  const stopped = await groupOf(tx, submission, { visibility: { in: ["held", "blocked"] } });
  const reason = stopped.length
    ? "Its repeats are held, or were taken down."
    : await reasonToHoldAny(tx, scored, benchmark);
  await tx.submission.updateMany({
    where: { id: { in: [submission, ...scored.keys()].map(({ id }) => id) } },
    data: { publishOnceDone: false, publishedAt: askedAt, publishNote: null },
  });
  await tx.submission.updateMany({
    where: { id: { in: [...scored.keys()].map(({ id }) => id) } },
    data: { visibility: reason ? "held" : "public", publishNote: reason },
  });
  if (reason && visibility === "private") return;
  await putOnBoard(tx, submission);
  await noteRunsChanged(tx, benchmark);
}

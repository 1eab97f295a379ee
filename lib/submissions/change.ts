import { findSubmission, notFound, owns } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { noteRunsChanged } from "../benchmarks/runs-changed";
import { switchWhenReady } from "../benchmarks/switch-version";
import { dropIfUnused } from "../benchmarks/systems";
import { touchBoard } from "../benchmarks/versions";
import { UserError } from "../errors";
import { flag, readInput } from "../input";
import { checkStamp } from "../stamp";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { CLAIMS, detailsSchema, detailsStamp, STAYS_PRIVATE } from "./details";
import { updateProfile } from "./profile";
import { liveScoringOf, publishScored } from "./publish";
import { renameRuns } from "./rename";
import { groupOf, runsToDelete, withRepeats } from "./repeats";

export const changeSchema = detailsSchema.partial().extend({
  published: flag
    .optional()
    .describe("True publishes it, and puts it on the board for its system; false withdraws it."),
});

const WITHDRAWN = {
  visibility: "private",
  onBoard: false,
  publishOnceDone: false,
  publishNote: null,
} as const;

/** Runs a change under the benchmark's lock, on the submission as it then stands. */
export function changeLocked(
  found: Submission,
  apply: (tx: Transaction, submission: Submission, benchmark: Benchmark) => Promise<unknown>,
): Promise<void> {
  return db().$transaction(async (tx) => {
    const benchmark = await touchBoard(tx, found.benchmarkId);
    const submission = await tx.submission.findUnique({ where: { id: found.id } });
    if (!submission) throw notFound("submission");
    const [standing] = await groupOf(tx, submission, { onBoard: true });
    await apply(tx, submission, benchmark);
    const stands = { id: standing?.id, system: standing?.system, onBoard: true };
    if (standing && !(await tx.submission.count({ where: stands })))
      await noteRunsChanged(tx, benchmark);
    // A new version may have been waiting only for this run.
    await switchWhenReady(tx, benchmark.id);
  });
}

async function publish(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
): Promise<void> {
  const scoring = await liveScoringOf(tx, submission.id);
  if (scoring?.status === "scored")
    return publishScored(tx, submission, benchmark, scoring.id, new Date());
  if (scoring?.status === "failed")
    throw new UserError("conflict", "A submission that failed cannot be published.");
  await tx.submission.updateMany({
    where: { ...withRepeats(submission), OR: [{ id: submission.id }, { visibility: "private" }] },
    data: { publishOnceDone: true },
  });
}

/** An owner's edit of the details, and their publishing or withdrawing. */
export async function changeSubmission(
  viewer: Viewer,
  id: string,
  input: unknown,
  stamp?: string,
): Promise<void> {
  const found = await findSubmission(viewer, id, "edit");
  const { published, ...details } = readInput(changeSchema, input);
  await changeLocked(found, async (tx, before, benchmark) => {
    checkStamp(stamp, detailsStamp(before));
    // A guessed name would bring the owner's private system of that name into view.
    if ((details.system ?? before.system) !== before.system && !owns(viewer, before))
      throw new UserError("forbidden", "Only a run's owner can change its system's name.");
    // A group of repeats is published as one.
    if (before.combines.length && (published || details.sharesAnswers || details.repeatGroup))
      throw new UserError("conflict", STAYS_PRIVATE);
    const claimChanged = CLAIMS.some(
      (key) => details[key] !== undefined && details[key] !== before[key],
    );
    if (published === false) {
      const where = { ...withRepeats(before), visibility: { not: "blocked" as const } };
      await tx.submission.updateMany({ where, data: WITHDRAWN });
    }
    const { system, repeatGroup, ...own } = details;
    const verified = before.verified && !claimChanged;
    const edited = await tx.submission.update({ where: { id }, data: { ...own, verified } });
    await renameRuns(tx, edited, benchmark, { system, repeatGroup });
    const submission = await tx.submission.findUniqueOrThrow({ where: { id } });
    await updateProfile(tx, before, submission, benchmark);
    if (published) await publish(tx, submission, benchmark);
  });
}

/** A repeat goes only with its whole group, which `repeats` must ask for. */
export async function deleteSubmission(
  viewer: Viewer,
  id: string,
  { repeats = false } = {},
): Promise<void> {
  await changeLocked(await findSubmission(viewer, id, "delete"), async (tx, submission) => {
    const runs = await runsToDelete(tx, submission, repeats);
    await tx.upload.deleteMany({ where: { id: { in: runs.map(({ uploadId }) => uploadId) } } });
    await dropIfUnused(tx, submission.systemId);
  });
}

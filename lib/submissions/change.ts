import { findSubmission, notFound } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { queueComparison } from "../benchmarks/queue-comparison";
import { switchWhenReady } from "../benchmarks/switch-version";
import { dropIfUnused, ensureSystem } from "../benchmarks/systems";
import { touchBoard } from "../benchmarks/versions";
import { UserError } from "../errors";
import { flag, readInput } from "../input";
import { checkStamp } from "../stamp";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { CLAIMS, detailsSchema, detailsStamp } from "./details";
import { checkName } from "./names";
import { publishScored, putOnBoard } from "./publish";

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
    await apply(tx, submission, benchmark);
    const stands = { id: submission.id, system: submission.system, onBoard: true };
    if (submission.onBoard && !(await tx.submission.count({ where: stands })))
      await queueComparison(tx, benchmark);
    // A new version may have been waiting only for this run.
    await switchWhenReady(tx, benchmark.id);
  });
}

async function publish(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
): Promise<void> {
  const scoring = await tx.scoring.findFirst({
    where: { submissionId: submission.id, current: true, version: { status: "live" } },
    select: { id: true, status: true },
  });
  if (scoring?.status === "scored")
    return publishScored(tx, submission, benchmark, scoring.id, new Date());
  if (scoring?.status === "failed")
    throw new UserError("conflict", "A submission that failed cannot be published.");
  await tx.submission.update({ where: { id: submission.id }, data: { publishOnceDone: true } });
}

/**
 * Moves a run to the system that it is now named after. No other run of the former one takes its
 * place.
 */
async function followName(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
): Promise<Submission> {
  const { id, ownerId, system: name, systemId, visibility, onBoard } = submission;
  const system = await ensureSystem(tx, { ownerId, name });
  if (system.id === systemId) return submission;
  await checkName(tx, benchmark, system);
  const moved = await tx.submission.update({
    where: { id },
    data: {
      systemId: system.id,
      pinned: false,
      publishedAt: visibility === "private" ? null : undefined,
    },
  });
  if (onBoard) await putOnBoard(tx, moved);
  await dropIfUnused(tx, systemId);
  return tx.submission.findUniqueOrThrow({ where: { id } });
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
    const claimChanged = CLAIMS.some(
      (key) => details[key] !== undefined && details[key] !== before[key],
    );
    const withdraws = published === false && before.visibility !== "blocked";
    const edited = await tx.submission.update({
      where: { id },
      data: { ...details, verified: before.verified && !claimChanged, ...(withdraws && WITHDRAWN) },
    });
    const submission =
      edited.system === before.system ? edited : await followName(tx, edited, benchmark);
    if (published) await publish(tx, submission, benchmark);
  });
}

export async function deleteSubmission(viewer: Viewer, id: string): Promise<void> {
  await changeLocked(
    await findSubmission(viewer, id, "delete"),
    async (tx, { uploadId, systemId }) => {
      await tx.upload.delete({ where: { id: uploadId }, select: { id: true } });
      await dropIfUnused(tx, systemId);
    },
  );
}

import { z } from "zod";
import { findSubmission, notFound, requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { switchWhenReady } from "../benchmarks/add-version";
import { queueScoring } from "../benchmarks/queue-scoring";
import { touchBoard } from "../benchmarks/versions";
import { UserError } from "../errors";
import { flag, readInput } from "../input";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { detailsSchema } from "./details";
import { checkName, claimName, publishScored, releaseName } from "./publish";
import { systemKeyOf } from "./system-key";

export const changeSchema = detailsSchema
  .partial()
  .extend({ published: flag.optional().describe("True publishes it; false withdraws it.") });

/** Runs a change under the benchmark's lock, on the submission as it then stands. */
function change(
  found: Submission,
  apply: (tx: Transaction, submission: Submission, benchmark: Benchmark) => Promise<unknown>,
) {
  return db().$transaction(async (tx) => {
    const benchmark = await touchBoard(tx, found.benchmarkId);
    const submission = await tx.submission.findUnique({ where: { id: found.id } });
    if (!submission) throw notFound("submission");
    await apply(tx, submission, benchmark);
  });
}

async function publish(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
): Promise<void> {
  const scoring = await tx.scoring.findFirst({
    where: { submissionId: submission.id, version: { status: "live" } },
    select: { id: true, status: true },
  });
  if (scoring?.status === "scored") return publishScored(tx, submission, benchmark, scoring.id);
  if (scoring?.status === "failed")
    throw new UserError("conflict", "A submission that failed cannot be published.");
  await tx.submission.update({ where: { id: submission.id }, data: { publishOnceDone: true } });
}

/** An owner's edit of the details, and their publishing or withdrawing. */
export async function changeSubmission(viewer: Viewer, id: string, input: unknown): Promise<void> {
  const found = await findSubmission(viewer, id, "edit");
  const { published, ...details } = readInput(changeSchema, input);
  await change(found, async (tx, before, benchmark) => {
    const systemKey = systemKeyOf(details.system ?? before.system);
    // An admin verified a claim, which these are part of.
    const claimChanged = (
      ["system", "organisation", "category", "totalCost", "link"] as const
    ).some((key) => details[key] !== undefined && details[key] !== before[key]);
    const withdrawn =
      published === false && before.visibility !== "blocked"
        ? { visibility: "private" as const, publishOnceDone: false, publishNote: null }
        : {};
    const submission = await tx.submission.update({
      where: { id },
      data: { ...details, systemKey, verified: before.verified && !claimChanged, ...withdrawn },
    });
    if (systemKey !== before.systemKey) {
      await (submission.visibility === "private" ? checkName : claimName)(tx, submission);
      await releaseName(tx, before);
    }
    if (published) await publish(tx, submission, benchmark);
  });
}

export async function deleteSubmission(viewer: Viewer, id: string): Promise<void> {
  await change(
    await findSubmission(viewer, id, "delete"),
    async (tx, { uploadId, benchmarkId }) => {
      await tx.upload.delete({ where: { id: uploadId }, select: { id: true } });
      await switchWhenReady(tx, benchmarkId);
    },
  );
}

const MODERATION = {
  approve: { visibility: "public", publishNote: null },
  hide: { visibility: "blocked" },
  verify: { verified: true },
  unverify: { verified: false },
} as const;

export async function moderateSubmission(
  viewer: Viewer,
  id: string,
  input: unknown,
): Promise<void> {
  requireAdmin(viewer);
  const { decision } = readInput(
    z.object({ decision: z.enum(["approve", "hide", "verify", "unverify", "rescore"]) }),
    input,
  );
  await change(
    await findSubmission(viewer, id),
    async (tx, { benchmarkId, system, visibility }) => {
      if (decision === "rescore") {
        for (const version of await tx.version.findMany({
          where: { benchmarkId, status: { in: ["live", "pending"] } },
          select: { id: true },
        })) {
          await tx.scoring.deleteMany({ where: { submissionId: id, versionId: version.id } });
          await queueScoring(tx, id, version.id);
        }
      } else {
        if (visibility === "private" && "visibility" in MODERATION[decision])
          throw new UserError("conflict", "This submission is private.");
        await tx.submission.update({ where: { id }, data: MODERATION[decision] });
      }
      await audit(viewer, `${decision} submission`, `${system} (${id})`, tx);
    },
  );
}

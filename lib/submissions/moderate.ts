import { z } from "zod";
import { findSubmission, requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { queueAgain } from "../benchmarks/queue-scoring";
import { openVersionsOf } from "../benchmarks/versions";
import { UserError } from "../errors";
import { paragraphs, readInput } from "../input";
import { checkStamp } from "../stamp";
import type { Transaction } from "../store/client";
import type { Submission } from "../store/generated/client";
import { changeLocked } from "./change";
import { moderationStamp } from "./details";
import { putOnBoard } from "./publish";
import { groupOf, withRepeats } from "./repeats";
import { recordTakedown } from "./screening";

function requireOffered({ visibility }: Submission): void {
  if (visibility === "private") throw new UserError("conflict", "This submission is private.");
}

/** The reason for hiding a run is for its owner. The note of what was checked is for anyone. */
const wordsSchema = z.object({
  reason: paragraphs(1000).default(""),
  note: paragraphs(1000).default(""),
});

type Words = z.output<typeof wordsSchema>;

type Decide = (tx: Transaction, submission: Submission, words: Words) => Promise<unknown>;

const OFFERED = { visibility: { not: "private" } } as const;

const DECISIONS = {
  async approve(tx, submission) {
    requireOffered(submission);
    const ids = (await groupOf(tx, submission, OFFERED)).map(({ id }) => id);
    await tx.takedown.deleteMany({ where: { submissionId: { in: ids } } });
    await tx.submission.updateMany({
      where: { id: { in: ids } },
      data: { visibility: "public", publishNote: null },
    });
    await putOnBoard(tx, submission);
  },
  async hide(tx, submission, { reason }) {
    requireOffered(submission);
    for (const run of await groupOf(tx, submission, OFFERED)) await recordTakedown(tx, run);
    await tx.submission.updateMany({
      where: { ...withRepeats(submission), ...OFFERED },
      data: { visibility: "blocked", onBoard: false, publishNote: reason || null },
    });
  },
  verify(tx, { id }, { note }) {
    if (!/[\p{L}\p{N}]/u.test(note))
      throw new UserError("bad_request", "note: must say what was checked");
    const data = { verified: true, verifiedNote: note, verifiedAt: new Date() };
    return tx.submission.update({ where: { id }, data });
  },
  unverify: (tx, { id }) => tx.submission.update({ where: { id }, data: { verified: false } }),
  async rescore(tx, { id, benchmarkId }) {
    const versions = await openVersionsOf(benchmarkId, tx);
    for (const version of versions) await queueAgain(tx, id, version.id, { afresh: true });
  },
} satisfies Record<string, Decide>;

const decisionSchema = wordsSchema.extend({
  decision: z.enum(Object.keys(DECISIONS) as (keyof typeof DECISIONS)[]),
});

export async function moderateSubmission(
  viewer: Viewer,
  id: string,
  input: unknown,
  stamp?: string,
): Promise<void> {
  requireAdmin(viewer);
  const { decision, ...words } = readInput(decisionSchema, input);
  await changeLocked(await findSubmission(viewer, id), async (tx, submission) => {
    // These two vouch for what the admin saw.
    if (decision === "approve" || decision === "verify")
      checkStamp(stamp, moderationStamp(submission));
    const decide: Decide = DECISIONS[decision];
    await decide(tx, submission, words);
    await audit(viewer, `${decision} submission`, `${submission.system} (${id})`, tx);
  });
}

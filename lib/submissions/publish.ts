// The caller of each of these holds the benchmark's lock.
import { queueComparison } from "../benchmarks/queue-comparison";
import { UserError } from "../errors";
import type { Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { checkName } from "./names";
import { reasonToHold } from "./screening";

/** Makes a public run stand for its system, unless one that was published later already does. */
export async function putOnBoard(tx: Transaction, submission: Submission): Promise<void> {
  const { id, benchmarkId, systemId, publishedAt, system, category, organisation, link } =
    submission;
  const standing = { benchmarkId, systemId, onBoard: true, id: { not: id } };
  const onBoard = !(await tx.submission.count({
    where: { ...standing, publishedAt: { gt: publishedAt! } },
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

/**
 * Publishes a scored submission, or holds it for an admin. One that is public already takes its
 * system's place.
 */
export async function publishScored(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
  scoringId: string,
  askedAt = submission.createdAt,
): Promise<void> {
  const { id, visibility, systemId } = submission;
  if (visibility === "blocked")
    throw new UserError("forbidden", "An admin has taken this submission down.");
  if (visibility === "held" || submission.onBoard) return;
  await checkName(tx, benchmark, await tx.system.findUniqueOrThrow({ where: { id: systemId } }));
  const reason =
    visibility === "public" ? undefined : await reasonToHold(tx, submission, benchmark, scoringId);
  const published = await tx.submission.update({
    where: { id },
    data: {
      visibility: reason ? "held" : "public",
      publishNote: reason ?? null,
      publishOnceDone: false,
      publishedAt: askedAt,
    },
  });
  if (reason) return;
  await putOnBoard(tx, published);
  await queueComparison(tx, benchmark);
}

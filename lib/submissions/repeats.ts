// A group of repeats is published, held, withdrawn, renamed and deleted as a whole, so that its
// owner cannot show only the best of it. The caller of each of these holds the benchmark's lock.
import { UserError } from "../errors";
import type { Transaction } from "../store/client";
import type { Prisma, Submission } from "../store/generated/client";

export const MAX_REPEATS = 10;

type Group = Pick<Submission, "benchmarkId" | "systemId" | "repeatGroup">;

/** Selects a run together with its repeats. */
export const withRepeats = (run: Group & { id: string }): Prisma.SubmissionWhereInput => {
  const { id, benchmarkId, systemId, repeatGroup } = run;
  return repeatGroup ? { benchmarkId, systemId, repeatGroup } : { id };
};

/** A run and its repeats, earliest first. */
export const groupOf = (tx: Transaction, run: Submission, where?: Prisma.SubmissionWhereInput) =>
  tx.submission.findMany({
    where: { ...withRepeats(run), ...where },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });

const isOffered = ({ visibility, publishOnceDone }: Submission) =>
  visibility !== "private" || publishOnceDone;

async function membersToJoin(tx: Transaction, group: Group, joining: number) {
  const { benchmarkId, systemId, repeatGroup } = group;
  if (!repeatGroup) return [];
  const members = await tx.submission.findMany({ where: { benchmarkId, systemId, repeatGroup } });
  if (members.length + joining > MAX_REPEATS)
    throw new UserError("conflict", `A group has at most ${MAX_REPEATS} repeats.`);
  if (members.some(({ visibility }) => visibility === "blocked"))
    throw new UserError("forbidden", `An admin has taken the repeats "${repeatGroup}" down.`);
  return members;
}

/** A new run joins a published group only if it is to be published too. */
export async function checkNewRepeat(tx: Transaction, group: Group, publish: boolean) {
  const members = await membersToJoin(tx, group, 1);
  if (publish || !members.some(isOffered)) return;
  throw new UserError(
    "conflict",
    `The repeats "${group.repeatGroup}" are published, so a new one cannot stay private. Withdraw them first, and publish them again together. Through the API, you can send publish=true instead.`,
  );
}

/** Refuses an edit that would break a group up, or mix private runs with published ones. */
export async function checkMove(tx: Transaction, moving: Submission[], to: Group): Promise<void> {
  if (!to.repeatGroup && moving.length > 1)
    throw new UserError(
      "conflict",
      "A repeat cannot leave its group, or the best could be shown alone. To use its files by themselves, submit them again.",
    );
  const members = await membersToJoin(tx, to, moving.length);
  if (!members.length) return;
  const states = new Set(
    [...members, ...moving].map((run) => (run.publishOnceDone ? "public" : run.visibility)),
  );
  if (states.size > 1)
    throw new UserError(
      "conflict",
      `Repeats are all private or all published, and this run and "${to.repeatGroup}" differ. Publish or withdraw one of them first.`,
    );
}

/** Before runs move to another owner's system: a group of the same name there is not theirs. */
export async function keepGroupsApart(
  tx: Transaction,
  moving: Prisma.SubmissionWhereInput,
  systemId: string,
) {
  const groups = await tx.submission.findMany({
    where: { ...moving, repeatGroup: { not: "" } },
    distinct: "repeatGroup",
  });
  for (const run of groups) {
    if (!(await tx.submission.count({ where: withRepeats({ ...run, systemId }) }))) continue;
    const repeatGroup = `${run.repeatGroup.slice(0, 50)} (${run.id.slice(-6)})`;
    await tx.submission.updateMany({ where: withRepeats(run), data: { repeatGroup } });
  }
}

/** The runs that go when one is deleted. A run that was never scored goes alone. */
export async function runsToDelete(tx: Transaction, run: Submission, withGroup: boolean) {
  const group = await groupOf(tx, run);
  if (withGroup || group.length === 1) return group;
  const counts = { submissionId: run.id, status: { not: "failed" as const } };
  if (!(await tx.scoring.count({ where: counts }))) return [run];
  throw new UserError(
    "conflict",
    `This is one of ${group.length} repeats, which can only be deleted together. To delete them all, add repeats=true.`,
  );
}

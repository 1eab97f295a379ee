import { ownedSubmissions, requireAccount } from "../../accounts/access";
import { chooseTeam } from "../../accounts/teams/find";
import type { Viewer } from "../../accounts/viewer";
import { toStorable } from "../../formats/parsing/text";
import { db } from "../../store/client";
import type { Benchmark } from "../../store/generated/client";
import { quotaLeft } from "../quota";

/** Whom the viewer last submitted for: on this benchmark, or else on any. */
async function lastChoice(userId: string, benchmarkId: string): Promise<string | null | undefined> {
  const orderBy = { createdAt: "desc" } as const;
  const last =
    (await db().attempt.findFirst({ where: { userId, benchmarkId }, orderBy })) ??
    (await db().attempt.findFirst({ where: { userId }, orderBy }));
  return last?.teamId;
}

async function defaultChoice(viewer: Viewer, benchmark: Benchmark, after: string): Promise<string> {
  const account = requireAccount(viewer);
  const earlier = await db().submission.findFirst({
    where: { id: toStorable(after), ...ownedSubmissions(viewer) },
  });
  if (earlier) return earlier.ownerId === account.id ? "" : earlier.ownerId!;
  const given = chooseTeam(account, benchmark, undefined);
  if (given || benchmark.visibility !== "public") return given ?? "";
  const last = await lastChoice(account.id, benchmark.id);
  if (last === undefined) return account.teams[0]!.id;
  return account.teams.find(({ id }) => id === last)?.id ?? "";
}

/**
 * Whom a member of teams can submit for, with the quota left to each. Their own id is empty.
 * `after` is the id of a run that this one follows.
 */
export async function submitChoices(viewer: Viewer, benchmark: Benchmark, after = "") {
  const teams = viewer.account?.teams ?? [];
  if (!teams.length) return undefined;
  const owners = await Promise.all(
    [...teams, { id: "", name: "" }].map(async ({ id, name }) => {
      const quota = await quotaLeft(viewer, benchmark, db(), id || null);
      return { id, name, left: quota?.left, quota: quota?.quota };
    }),
  );
  return { owners, chosen: await defaultChoice(viewer, benchmark, after) };
}

export type SubmitChoices = NonNullable<Awaited<ReturnType<typeof submitChoices>>>;

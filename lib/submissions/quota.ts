import { createHmac } from "node:crypto";
import { requireAccount } from "../accounts/access";
import { canSendMail } from "../accounts/mail";
import { policyOf } from "../accounts/policy";
import { quotaHolder } from "../accounts/secrets";
import { sharersOf } from "../accounts/teams/attempts";
import { senderOf, type Viewer } from "../accounts/viewer";
import { minute, plural } from "../display";
import { UserError } from "../errors";
import { numberSetting, setting } from "../runtime/settings";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Prisma } from "../store/generated/client";

const DAY = 86_400_000;

export function dailyQuota(benchmark: Benchmark): number {
  const usual = policyOf(benchmark).countsAttempts
    ? numberSetting("EXTRACTBENCH_HIDDEN_QUOTA", 5)
    : numberSetting("EXTRACTBENCH_QUOTA", 100);
  return benchmark.dailyQuota ?? usual;
}

/** Keyed, because there are few enough addresses to try them all against a plain hash. */
const networkHashOf = ({ address }: Viewer) =>
  createHmac("sha256", setting("NEXTAUTH_SECRET") ?? "")
    .update(address)
    .digest("hex");

export async function recordAttempt(
  tx: Transaction,
  viewer: Viewer,
  benchmarkId: string,
  submissionId: string,
  teamId: string | null = null,
): Promise<void> {
  const { id: userId, email, emailVerified } = senderOf(requireAccount(viewer));
  const networkHash = emailVerified ? null : networkHashOf(viewer);
  const emailHash = quotaHolder(email);
  const sharedWith = await sharersOf(tx, userId, teamId);
  await tx.attempt.create({
    data: { submissionId, benchmarkId, userId, emailHash, networkHash, teamId, sharedWith },
  });
}

async function allowance(tx: Transaction, benchmark: Benchmark, whose: Prisma.AttemptWhereInput[]) {
  const quota = dailyQuota(benchmark);
  const used = await tx.attempt.findMany({
    where: { benchmarkId: benchmark.id, createdAt: { gt: new Date(Date.now() - DAY) }, OR: whose },
    orderBy: { createdAt: "desc" },
  });
  return {
    quota,
    left: Math.max(0, quota - used.length),
    nextAt: new Date((used[quota - 1]?.createdAt.getTime() ?? Date.now()) + DAY),
  };
}

/**
 * Others' attempts that a run must share its quota with. With hidden answers those are all that its
 * sender or its team could learn from, so that teams give nobody more of them.
 */
function teamAttempts(
  benchmark: Benchmark,
  userId: string,
  teamId: string | null,
): Prisma.AttemptWhereInput[] {
  if (policyOf(benchmark).countsAttempts)
    return [{ sharedWith: { hasSome: teamId ? [userId, teamId] : [userId] } }];
  return teamId ? [{ teamId }] : [];
}

/**
 * What is left of the last 24 hours' quota, for a run of the viewer's own or for a team. Admins
 * have no limit. `shared` says that the rest of the viewer's network has used some of it, and
 * `withTeam` that teammates have.
 */
export async function quotaLeft(
  viewer: Viewer,
  benchmark: Benchmark,
  tx: Transaction = db(),
  teamId: string | null = null,
) {
  const account = requireAccount(viewer);
  if (account.isAdmin) return undefined;
  const { id: userId, email, emailVerified } = senderOf(account);
  const emailHash = quotaHolder(email);
  // Anyone can register `name+tag@host`, and that must not spend the quota of the mailbox's owner.
  const own = [{ userId }, emailVerified ? { emailHash, networkHash: null } : { emailHash }];
  const counted = [...own, ...teamAttempts(benchmark, userId, teamId)];
  const apart = await allowance(tx, benchmark, counted);
  const withTeam = apart.left < (await allowance(tx, benchmark, own)).left;
  // Someone who was invited is known to a maintainer, which is as good as a verified email.
  const known = emailVerified || benchmark.id in account.roles;
  if (known || !policyOf(benchmark).countsAttempts) return { ...apart, withTeam, shared: false };
  const network = { networkHash: networkHashOf(viewer) };
  const together = await allowance(tx, benchmark, [...counted, network]);
  return { ...together, withTeam, shared: together.left < apart.left };
}

function sharedRefusal(quota: string): string {
  const remedy = canSendMail()
    ? "Verify your email on your account page"
    : "Ask an admin to verify your email";
  return `Accounts with unverified emails on your network share this benchmark's quota of ${quota}, and have used it. ${remedy}, or ask a maintainer for an invitation, to get a quota of your own. If nobody near you has submitted, the site may be behind a proxy that hides visitors' addresses: ask an admin to set EXTRACTBENCH_TRUSTED_PROXIES.`;
}

export async function checkQuota(
  viewer: Viewer,
  benchmark: Benchmark,
  tx?: Transaction,
  teamId?: string | null,
): Promise<void> {
  const state = await quotaLeft(viewer, benchmark, tx, teamId);
  if (!state || state.left) return;
  if (!state.quota)
    throw new UserError("forbidden", "This benchmark's maintainers have closed it to submissions.");
  const quota = `${plural(state.quota, "submission")} a day`;
  const cause = state.shared
    ? sharedRefusal(quota)
    : `${state.withTeam ? "You and your team" : "You"} have used this benchmark's quota of ${quota}.`;
  const message = `${cause} The next is free at ${minute(state.nextAt)} UTC.`;
  throw new UserError("too_many", message, Math.ceil((state.nextAt.getTime() - Date.now()) / 1000));
}

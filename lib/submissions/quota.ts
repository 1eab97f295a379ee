import { hashSecret } from "../accounts/secrets";
import type { Account } from "../accounts/viewer";
import { minute, plural } from "../display";
import { UserError } from "../errors";
import { numberSetting } from "../settings";
import { db, type Transaction } from "../store/client";
import type { Benchmark } from "../store/generated/client";

const DAY = 86_400_000;

export function dailyQuota({ dailyQuota, hidden }: Benchmark): number {
  return (
    dailyQuota ??
    (hidden
      ? numberSetting("EXTRACTBENCH_HIDDEN_QUOTA", 5)
      : numberSetting("EXTRACTBENCH_QUOTA", 100))
  );
}

/** `name+tag@host` reaches the same mailbox as `name@host`, so it shares the quota. */
export const quotaHolder = (email: string) => hashSecret(email.replace(/\+[^@]*@/, "@"));

/** What is left of the last 24 hours' quota. Admins have no limit. */
export async function quotaLeft(account: Account, benchmark: Benchmark, tx: Transaction = db()) {
  if (account.isAdmin) return undefined;
  const used = await tx.attempt.findMany({
    where: {
      benchmarkId: benchmark.id,
      emailHash: quotaHolder(account.email),
      createdAt: { gt: new Date(Date.now() - DAY) },
    },
    orderBy: { createdAt: "desc" },
  });
  const quota = dailyQuota(benchmark);
  return {
    quota,
    left: Math.max(0, quota - used.length),
    nextAt: new Date((used[quota - 1]?.createdAt.getTime() ?? Date.now()) + DAY),
  };
}

export async function checkQuota(
  account: Account,
  benchmark: Benchmark,
  tx?: Transaction,
): Promise<void> {
  const state = await quotaLeft(account, benchmark, tx);
  if (!state || state.left) return;
  if (!state.quota)
    throw new UserError("forbidden", "This benchmark's maintainers have closed it to submissions.");
  const message = `You have used this benchmark's quota of ${plural(state.quota, "submission")} a day. The next is free at ${minute(state.nextAt)} UTC.`;
  throw new UserError("too_many", message, Math.ceil((state.nextAt.getTime() - Date.now()) / 1000));
}

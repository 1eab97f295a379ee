import { policyOf } from "../accounts/policy";
import { UserError } from "../errors";
import type { Transaction } from "../store/client";
import type { Benchmark, Prisma, System } from "../store/generated/client";

type Named = Pick<System, "id" | "ownerId" | "key" | "name">;

/**
 * Others have published figures or outputs under the name, where visitors to this board could take
 * one for the other.
 */
async function isReported(
  tx: Transaction,
  { id: benchmarkId }: Benchmark,
  { key }: Named,
): Promise<boolean> {
  const uses: Prisma.SystemWhereInput[] = [
    { reported: { some: { OR: [{ benchmarkId }, { benchmark: { visibility: "public" } }] } } },
    { submissions: { some: { benchmarkId, source: { not: null } } } },
  ];
  return (await tx.system.count({ where: { key, ownerId: null, OR: uses } })) > 0;
}

async function mayUseReportedName(
  tx: Transaction,
  benchmarkId: string,
  { id, ownerId, key }: Named,
): Promise<boolean> {
  const reasons: Prisma.UserWhereInput[] = [
    { isAdmin: true },
    { nameGrants: { some: { key } } },
    { team: { members: { some: { user: { nameGrants: { some: { key } } } } } } },
    { submissions: { some: { systemId: id, benchmarkId, publishedAt: { not: null } } } },
  ];
  return (await tx.user.count({ where: { id: ownerId!, OR: reasons } })) > 0;
}

/** The commonest clash is with a team of one's own, which needs only a different choice. */
async function teamHint(tx: Transaction, { id }: Benchmark, { ownerId, key }: Named) {
  const submissions = { some: { benchmarkId: id, publishedAt: { not: null }, profile: { key } } };
  const team = await tx.team.findFirst({
    where: { members: { some: { userId: ownerId! } }, account: { submissions } },
  });
  return team ? `, or submit for your team "${team.name}", whose name it is` : "";
}

/** Colleagues share a benchmark's names, but only a maintainer may replace another's system. */
async function checkSharedName(tx: Transaction, benchmark: Benchmark, system: Named) {
  const { id: benchmarkId } = benchmark;
  const other = await tx.submission.findFirst({
    where: {
      benchmarkId,
      OR: [{ onBoard: true }, { publishOnceDone: true }],
      profile: { key: system.key, id: { not: system.id } },
    },
    select: { owner: { select: { name: true } } },
  });
  if (!other || system.ownerId === benchmark.teamId) return;
  const OR: Prisma.UserWhereInput[] = [
    { isAdmin: true },
    { memberships: { some: { benchmarkId, role: "maintainer" } } },
    { teams: { some: { teamId: benchmark.teamId ?? "" } } },
  ];
  if (await tx.user.count({ where: { id: system.ownerId!, OR } })) return;
  throw new UserError(
    "conflict",
    `"${system.name}" was sent by ${other.owner?.name ?? "someone else"}, and only a maintainer can replace another's system. Choose another name.`,
  );
}

/**
 * A name on a board is its first publisher's, for as long as one of the runs that they published
 * under it is left.
 */
export async function checkName(
  tx: Transaction,
  benchmark: Benchmark,
  system: Named,
  { mayReplace = false } = {},
): Promise<void> {
  if (!system.ownerId) return;
  if (!policyOf(benchmark).isContest)
    return mayReplace ? undefined : checkSharedName(tx, benchmark, system);
  const others = await tx.submission.count({
    where: {
      benchmarkId: benchmark.id,
      source: null,
      publishedAt: { not: null },
      profile: { key: system.key, id: { not: system.id } },
    },
  });
  if (others)
    throw new UserError(
      "conflict",
      `The name "${system.name}" belongs to another account on this board. Choose another${await teamHint(tx, benchmark, system)}.`,
    );
  if (benchmark.visibility !== "public" || !(await isReported(tx, benchmark, system))) return;
  if (await mayUseReportedName(tx, benchmark.id, system)) return;
  throw new UserError(
    "conflict",
    `"${system.name}" is the name of a system whose results others have published. Choose another name, or ask an admin to grant you this one.`,
  );
}

// The one place that says who may see and do what. What a viewer may not see does not exist for
// them.
import { UserError } from "../errors";
import { dependOn, untilNextWrite } from "../runtime/fleeting";
import { db } from "../store/client";
import type { Benchmark, Prisma, Role, Submission, System } from "../store/generated/client";
import { boardTopic } from "../store/stamps";
import { noteAnswersSeen } from "./hidden-answers";
import { policyOf } from "./policy";
import type { Account, Viewer } from "./viewer";

export const ROLES: Role[] = ["member", "reviewer", "maintainer"];

function hasRole({ account }: Viewer, benchmark: Pick<Benchmark, "id">, least: Role): boolean {
  const role = account?.roles[benchmark.id];
  return !!account?.isAdmin || (!!role && ROLES.indexOf(role) >= ROLES.indexOf(least));
}

/** An account owns what its teams own. */
const ownerIdsOf = (account: Account) => [account.id, ...account.teams.map(({ id }) => id)];

export const owns = ({ account }: Viewer, { ownerId }: Pick<Submission, "ownerId">) =>
  !!account && ownerIdsOf(account).includes(ownerId ?? "");

function ownsBenchmark(viewer: Viewer, benchmark: Benchmark): boolean {
  if (!benchmark.ownerId) return false;
  if (!benchmark.teamId) return owns(viewer, benchmark);
  return viewer.account?.teams.find(({ id }) => id === benchmark.teamId)?.role === "owner";
}

export const can = {
  see: (viewer: Viewer, benchmark: Benchmark) =>
    benchmark.visibility === "public" || hasRole(viewer, benchmark, "member"),
  seeGold: (viewer: Viewer, benchmark: Benchmark) =>
    !benchmark.hidden || hasRole(viewer, benchmark, "reviewer"),
  /** Anything finer than the rounded figures would give hidden answers away, so nobody gets it. */
  seeDetail: (_: Viewer, benchmark: Benchmark) => !benchmark.hidden,
  review: (viewer: Viewer, benchmark: Benchmark) => hasRole(viewer, benchmark, "reviewer"),
  maintain: (viewer: Viewer, benchmark: Benchmark) => hasRole(viewer, benchmark, "maintainer"),
  /** Take decisions and corrections into a version. */
  amend: (viewer: Viewer, benchmark: Benchmark) =>
    hasRole(viewer, benchmark, policyOf(benchmark).amendedBy),
  /** A contest's rules are told on its pages of methods, and edited only by its maintainers. */
  seeRules: (viewer: Viewer, benchmark: Benchmark) =>
    hasRole(viewer, benchmark, policyOf(benchmark).isContest ? "maintainer" : "member"),
  editDocuments: (viewer: Viewer, benchmark: Benchmark) =>
    policyOf(benchmark).editsDocuments && hasRole(viewer, benchmark, "maintainer"),
  /** Send its documents to a provider. Being an admin is no leave to send an account's own. */
  sendOut: (viewer: Viewer, benchmark: Benchmark) =>
    benchmark.ownerId
      ? viewer.account?.roles[benchmark.id] === "maintainer"
      : benchmark.visibility === "public" || hasRole(viewer, benchmark, "maintainer"),
  /** On an account's own benchmark, its maintainers look after every run. */
  edit: (viewer: Viewer, submission: Pick<FoundSubmission, "ownerId" | "benchmark">) =>
    owns(viewer, submission) ||
    (!policyOf(submission.benchmark).isContest &&
      hasRole(viewer, submission.benchmark, "maintainer")),
  editSystem: (viewer: Viewer, system: System) => owns(viewer, system),
  remove: (viewer: Viewer, benchmark: Benchmark) =>
    !!viewer.account?.isAdmin || ownsBenchmark(viewer, benchmark),
  administer: ({ account }: Viewer) => !!account?.isAdmin,
};

export const notFound = (what: string) =>
  new UserError("not_found", `There is no such ${what}, or you may not see it.`);

export function requireAccount({ account }: Viewer): Account {
  if (!account)
    throw new UserError(
      "unauthenticated",
      "Sign in first, or send an API token as `Authorization: Bearer TOKEN`.",
    );
  return account;
}

export function requireAdmin(viewer: Viewer): Account {
  if (!can.administer(viewer)) throw notFound("page");
  return viewer.account!;
}

export function visibleBenchmarks({ account }: Viewer): Prisma.BenchmarkWhereInput {
  return account?.isAdmin
    ? {}
    : { OR: [{ visibility: "public" }, { id: { in: Object.keys(account?.roles ?? {}) } }] };
}

/** An admin may open any account's own benchmark, but lists show only those that they belong to. */
export function listedBenchmarks(viewer: Viewer): Prisma.BenchmarkWhereInput {
  const joined = Object.keys(viewer.account?.roles ?? {});
  return { AND: [visibleBenchmarks(viewer), { OR: [{ ownerId: null }, { id: { in: joined } }] }] };
}

export function visibleSubmissions(viewer: Viewer): Prisma.SubmissionWhereInput {
  const { account } = viewer;
  // Admins see what has been offered to the public, and no other private work.
  const offered: Prisma.SubmissionWhereInput = account?.isAdmin
    ? { OR: [{ visibility: { not: "private" } }, { ownerId: null }] }
    : { visibility: "public" };
  return {
    benchmark: visibleBenchmarks(viewer),
    OR: [offered, ...(account ? [{ ownerId: { in: ownerIdsOf(account) } }] : [])],
  };
}

/**
 * A person keeps their own runs even on a benchmark that has been closed to them. A team's runs are
 * theirs only where they may see the benchmark: joining a team is no way in to it.
 */
export function ownedSubmissions(viewer: Viewer): Prisma.SubmissionWhereInput {
  const account = requireAccount(viewer);
  const inSight = { ownerId: { in: ownerIdsOf(account) }, benchmark: visibleBenchmarks(viewer) };
  return account.maker ? inSight : { OR: [{ ownerId: account.id }, inSight] };
}

/** A decision counts only while its reviewer still is one. */
export function reviewersOf(benchmarkId: string): Prisma.UserWhereInput {
  const memberships = { some: { benchmarkId, role: { not: "member" as const } } };
  const teams = { some: { team: { benchmarks: { some: { id: benchmarkId } } } } };
  return { suspended: false, OR: [{ isAdmin: true }, { memberships }, { teams }] };
}

export const SLUG = /^[a-z0-9][a-z0-9-]{0,59}$/;

export async function findBenchmark(
  viewer: Viewer,
  slug: string,
  need?: Exclude<keyof typeof can, "see" | "edit" | "editSystem" | "remove" | "administer">,
): Promise<Benchmark> {
  const where = { slug, ...visibleBenchmarks(viewer) };
  const find = async () => db().benchmark.findFirst({ where });
  const benchmark = SLUG.test(slug) && (await untilNextWrite(["benchmark", where], find));
  if (!benchmark) throw notFound("benchmark");
  dependOn(boardTopic(benchmark.id));
  if (need && !can[need](viewer, benchmark)) throw notFound("page");
  if (benchmark.hidden && can.seeGold(viewer, benchmark)) await noteAnswersSeen(viewer, benchmark);
  return benchmark;
}

export type FoundSubmission = Submission & { benchmark: Benchmark; profile: System };

export async function findSubmission(
  viewer: Viewer,
  id: string,
  need?: "edit" | "delete" | "seeDetail",
): Promise<FoundSubmission> {
  const own = need === "delete" && viewer.account ? [ownedSubmissions(viewer)] : [];
  const where = { id, OR: [visibleSubmissions(viewer), ...own] };
  const submission =
    /^[\da-f]{24}$/.test(id) &&
    (await db().submission.findFirst({ where, include: { benchmark: true, profile: true } }));
  if (!submission) throw notFound("submission");
  dependOn(boardTopic(submission.benchmarkId));
  if (need === "seeDetail" && !can.seeDetail(viewer, submission.benchmark)) throw notFound("page");
  if ((need === "edit" || need === "delete") && !can.edit(viewer, submission)) {
    requireAccount(viewer);
    throw new UserError("forbidden", "Only its owner can change a submission.");
  }
  return submission;
}

/** A system exists for those who may see one of its runs, or its reported figures. */
export function visibleSystems(viewer: Viewer): Prisma.SystemWhereInput {
  return {
    OR: [
      { submissions: { some: visibleSubmissions(viewer) } },
      { reported: { some: { benchmark: visibleBenchmarks(viewer) } } },
    ],
  };
}

export async function findSystem(viewer: Viewer, slug: string, need?: "edit"): Promise<System> {
  const where = { slug, ...visibleSystems(viewer) };
  const system = SLUG.test(slug) && (await db().system.findFirst({ where }));
  if (!system) throw notFound("system");
  if (need === "edit" && !can.editSystem(viewer, system)) {
    requireAccount(viewer);
    throw new UserError("forbidden", "Only its owner can change a system.");
  }
  return system;
}

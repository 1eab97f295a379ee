import { UserError } from "../../errors";
import { systemKeyOf } from "../../formats/names/system-names";
import { db, type Transaction } from "../../store/client";
import type { Benchmark, Prisma, Team, TeamRole } from "../../store/generated/client";
import { notFound, requireAccount } from "../access";
import { policyOf } from "../policy";
import type { Account, JoinedTeam, Viewer } from "../viewer";

function checkRole(role: TeamRole | undefined, need: TeamRole): void {
  if (!role) throw notFound("team");
  if (need === "owner" && role !== "owner")
    throw new UserError("forbidden", "Only its owners can change a team.");
}

/** A team exists only for its members. Admins are no exception. */
export function findTeam(viewer: Viewer, id: string, need: TeamRole = "member"): JoinedTeam {
  const team = requireAccount(viewer).teams.find((each) => each.id === id);
  checkRole(team?.role, need);
  return team!;
}

/** A team's lock comes before any benchmark's. */
export async function lockTeam(tx: Transaction, id: string): Promise<Team> {
  await tx.$executeRaw`SELECT FROM "Team" WHERE id = ${id} FOR NO KEY UPDATE`;
  const team = await tx.team.findUnique({ where: { id } });
  if (!team) throw notFound("team");
  return team;
}

/** Locks a team, and checks again that a person is in it: they may have been removed meanwhile. */
export async function lockTeamAs(
  tx: Transaction,
  id: string,
  userId: string,
  need: TeamRole,
): Promise<Team> {
  const team = await lockTeam(tx, id);
  const member = await tx.teamMember.findFirst({ where: { teamId: id, userId } });
  checkRole(member?.role, need);
  return team;
}

export async function changeTeam<T>(
  viewer: Viewer,
  id: string,
  need: TeamRole,
  apply: (tx: Transaction, team: Team) => Promise<T>,
): Promise<T> {
  findTeam(viewer, id, need);
  return db().$transaction(async (tx) =>
    apply(tx, await lockTeamAs(tx, id, viewer.account!.id, need)),
  );
}

/** Locks boards and outdates their caches, in one order so that two callers cannot deadlock. */
export async function touchBoards(
  tx: Transaction,
  where: Prisma.BenchmarkWhereInput,
): Promise<string[]> {
  const boards = await tx.benchmark.findMany({ where, orderBy: { id: "asc" } });
  const ids = boards.map(({ id }) => id);
  for (const id of ids)
    await tx.benchmark.updateMany({ where: { id }, data: { revision: { increment: 1 } } });
  return ids;
}

/**
 * The id of the team that a run is for, or null if it is its sender's own. `wanted` is a team's id
 * or name, or empty for none. Without it, a run on a team's private benchmark is that team's.
 */
export function chooseTeam(
  account: Account,
  benchmark: Benchmark,
  wanted: string | undefined,
): string | null {
  const { teams, maker } = account;
  if (maker && !wanted) return account.id;
  if (wanted === undefined) {
    const isTheirTeams = teams.some(({ id }) => id === benchmark.teamId);
    return isTheirTeams && !policyOf(benchmark).isContest ? benchmark.teamId : null;
  }
  if (!wanted) return null;
  const choices = maker ? [account] : teams;
  const byId = choices.filter(({ id }) => id === wanted);
  const found = byId.length
    ? byId
    : choices.filter(({ name }) => systemKeyOf(name) === systemKeyOf(wanted));
  if (found.length === 1) return found[0]!.id;
  const known = choices.map(({ id, name }) => `"${name}" (${id})`).join(", ");
  const cause = found.length
    ? `More than one of your teams is named "${wanted}", so give its id.`
    : `You cannot submit for a team named "${wanted}".`;
  throw new UserError(
    "bad_request",
    `team: ${cause} ${known ? `You can submit for ${known}.` : "You are in no team."}`,
  );
}

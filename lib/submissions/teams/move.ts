// Giving a team what one of its members owned.
import { findBenchmark, notFound, requireAccount } from "../../accounts/access";
import { audit } from "../../accounts/audit";
import { SHARED_BY_COLLEAGUES } from "../../accounts/policy";
import { shareAttempts } from "../../accounts/teams/attempts";
import { hasSeenAnswers } from "../../accounts/teams/circles";
import { changeTeam, touchBoards } from "../../accounts/teams/find";
import type { Viewer } from "../../accounts/viewer";
import { dropIfUnused, ensureSystem } from "../../benchmarks/systems";
import { UserError } from "../../errors";
import { db, type Transaction } from "../../store/client";
import type { Prisma, System, Team } from "../../store/generated/client";
import { keepGroupsApart } from "../repeats";

type Runs = Prisma.SubmissionWhereInput;

/** Moves some of a system's runs to the team's system of the same name, and returns that. */
async function moveRuns(tx: Transaction, team: Team, from: System, which: Runs): Promise<System> {
  const where = { systemId: from.id, ...which };
  const boards = await touchBoards(tx, { submissions: { some: where } });
  const { name, kind, organisation, link, reasoning, openWeights } = from;
  const profile = { kind, organisation: organisation || team.name, link, reasoning, openWeights };
  const to = await ensureSystem(tx, { ownerId: team.id, name, ...profile });
  for (const benchmarkId of boards) {
    const here = { ...where, benchmarkId };
    const runs = await tx.submission.findMany({ where: here, select: { id: true } });
    const submissionId = { in: runs.map(({ id }) => id) };
    await tx.attempt.updateMany({ where: { submissionId }, data: { teamId: team.id } });
    await tx.upload.updateMany({ where: { submission: here }, data: { ownerId: team.id } });
    await tx.submission.updateMany({
      where: { ...here, organisation: "", verified: false },
      data: { organisation: team.name },
    });
    await keepGroupsApart(tx, here, to.id);
    const hasBaseline = await tx.submission.count({
      where: { systemId: to.id, benchmarkId, pinned: true },
    });
    await tx.submission.updateMany({
      where: here,
      data: {
        ownerId: team.id,
        systemId: to.id,
        ...(hasBaseline > 0 && { pinned: false }),
        ...((await hasSeenAnswers(tx, team.id, benchmarkId)) && { sawAnswers: true }),
      },
    });
  }
  await shareAttempts(tx, team.id);
  await dropIfUnused(tx, from.id);
  return to;
}

/** A person's runs on the team's private benchmarks become the team's. */
export async function handOverRuns(tx: Transaction, team: Team, userId: string): Promise<void> {
  const which = { benchmark: { teamId: team.id, ...SHARED_BY_COLLEAGUES } };
  const systems = await tx.system.findMany({
    where: { ownerId: userId, submissions: { some: which } },
  });
  for (const system of systems) await moveRuns(tx, team, system, which);
}

/** A run on a benchmark that is closed to the team would be of no use to it, and stays behind. */
const openTo = (teamId: string): Runs => ({
  benchmark: { OR: [{ visibility: "public" }, { teamId }] },
});

export function movableSystems(viewer: Viewer, teamId: string) {
  return db().system.findMany({
    where: { ownerId: requireAccount(viewer).id, submissions: { some: openTo(teamId) } },
    orderBy: { name: "asc" },
  });
}

export function moveSystem(viewer: Viewer, teamId: string, systemId: string): Promise<void> {
  return changeTeam(viewer, teamId, "member", async (tx, team) => {
    const which = openTo(teamId);
    const from = await tx.system.findFirst({
      where: { id: systemId, ownerId: viewer.account!.id, submissions: { some: which } },
    });
    if (!from) throw notFound("system");
    const merges = await tx.system.count({ where: { ownerId: teamId, key: from.key } });
    const to = await moveRuns(tx, team, from, which);
    await audit(viewer, "move system to team", `${from.slug} to ${team.name} (${teamId})`, tx);
    if (merges) return;
    // The two swap addresses, so that links to the system still lead to its public runs.
    await tx.system.update({ where: { id: to.id }, data: { slug: to.id } });
    await tx.system.updateMany({ where: { id: from.id }, data: { slug: to.slug } });
    await tx.system.update({ where: { id: to.id }, data: { slug: from.slug } });
  });
}

export async function giveBenchmark(viewer: Viewer, slug: string, teamId: string): Promise<void> {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  await changeTeam(viewer, teamId, "member", async (tx, team) => {
    const ownerId = viewer.account!.id;
    const { count } = await tx.benchmark.updateMany({
      where: { id, ownerId, teamId: null },
      data: { teamId, revision: { increment: 1 } },
    });
    if (!count)
      throw new UserError("forbidden", "Only its owner can give a benchmark to a team, and once.");
    await handOverRuns(tx, team, ownerId);
    await audit(viewer, "give benchmark to team", `${slug} to ${team.name} (${teamId})`, tx);
  });
}

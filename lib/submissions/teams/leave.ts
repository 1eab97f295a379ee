import { z } from "zod";
import { requireAccount } from "../../accounts/access";
import { audit } from "../../accounts/audit";
import { noteReviewerChanged } from "../../accounts/reviewer-changed";
import { changeTeam, touchBoards } from "../../accounts/teams/find";
import { findTeamMember, otherOwner } from "../../accounts/teams/members";
import type { Viewer } from "../../accounts/viewer";
import { dropUnusedProducts } from "../../benchmarks/products/unused";
import { UserError } from "../../errors";
import { readInput } from "../../input";
import type { Transaction } from "../../store/client";
import type { Team } from "../../store/generated/client";
import { settleBoards } from "../settle-boards";
import { handOverRuns } from "./move";

async function passBenchmarks(
  tx: Transaction,
  teamId: string,
  userId: string,
  heirId: string,
): Promise<void> {
  for (const benchmarkId of await touchBoards(tx, { teamId, ownerId: userId })) {
    await tx.benchmark.update({ where: { id: benchmarkId }, data: { ownerId: heirId } });
    await tx.membership.upsert({
      where: { benchmarkId_userId: { benchmarkId, userId: heirId } },
      create: { benchmarkId, userId: heirId, role: "maintainer" },
      update: { role: "maintainer" },
    });
  }
}

/** Closes every way back in that a member could have kept. */
async function shutOut(tx: Transaction, teamId: string, userId: string): Promise<void> {
  await tx.teamMember.deleteMany({ where: { teamId, userId } });
  await noteReviewerChanged(tx, userId, { teamId });
  await tx.membership.deleteMany({ where: { userId, benchmark: { teamId } } });
  await tx.ticket.deleteMany({ where: { OR: [{ teamId }, { benchmark: { teamId } }] } });
  await tx.apiToken.deleteMany({ where: { userId: teamId, makerId: userId } });
  // The others may lie in a shared secret store. Only the team knows who could read that.
  await tx.apiToken.updateMany({ where: { userId: teamId }, data: { paused: true } });
}

/** The team keeps everything, and the person nothing. The caller holds the team's lock. */
export async function partFrom(tx: Transaction, team: Team, userId: string): Promise<void> {
  const heirId = await otherOwner(tx, team, userId);
  await passBenchmarks(tx, team.id, userId, heirId);
  await handOverRuns(tx, team, userId);
  const seen = await tx.answersSeen.findMany({ where: { userId } });
  await tx.answersSeen.createMany({
    data: seen.map(({ benchmarkId }) => ({ benchmarkId, userId: team.id })),
    skipDuplicates: true,
  });
  await shutOut(tx, team.id, userId);
}

export function leaveTeam(viewer: Viewer, id: string): Promise<void> {
  return changeTeam(viewer, id, "member", async (tx, team) => {
    await partFrom(tx, team, requireAccount(viewer).id);
    await audit(viewer, "leave team", `${team.name} (${id})`, tx);
  });
}

export function removeFromTeam(viewer: Viewer, id: string, userId: string): Promise<void> {
  return changeTeam(viewer, id, "owner", async (tx, team) => {
    const { user } = await findTeamMember(tx, id, userId);
    await partFrom(tx, team, userId);
    await audit(viewer, "remove from team", `${user.email} from ${team.name} (${id})`, tx);
  });
}

/** Its runs, systems and tokens go with it. Its benchmarks pass to the owner who deletes it. */
export function deleteTeam(viewer: Viewer, id: string, input: unknown): Promise<void> {
  return changeTeam(viewer, id, "owner", async (tx, { name }) => {
    if (readInput(z.object({ confirm: z.string().trim() }), input).confirm !== name)
      throw new UserError("bad_request", `Type "${name}" to delete the team with all its runs.`);
    const boards = await touchBoards(tx, {
      OR: [{ teamId: id }, { submissions: { some: { ownerId: id } } }],
    });
    for (const { userId } of await tx.teamMember.findMany({ where: { teamId: id } })) {
      await passBenchmarks(tx, id, userId, requireAccount(viewer).id);
      await noteReviewerChanged(tx, userId, { teamId: id });
    }
    await tx.ticket.deleteMany({ where: { benchmark: { teamId: id } } });
    await tx.user.delete({ where: { id } });
    await dropUnusedProducts(tx);
    await settleBoards(tx, boards);
    await audit(viewer, "delete team", `${name} (${id})`, tx);
  });
}

import { z } from "zod";
import { UserError } from "../../errors";
import { line, readInput } from "../../input";
import { db, type Transaction } from "../../store/client";
import type { Team } from "../../store/generated/client";
import { notFound } from "../access";
import { audit } from "../audit";
import { issueTicket, openInvitations, voidInvitation } from "../tickets";
import type { Viewer } from "../viewer";
import { changeTeam, findTeam } from "./find";

export function listTeamMembers(viewer: Viewer, id: string) {
  return db().teamMember.findMany({
    where: { teamId: findTeam(viewer, id).id },
    include: { user: { select: { name: true, email: true } } },
    orderBy: [{ role: "desc" }, { joinedAt: "asc" }],
  });
}

export function inviteToTeam(viewer: Viewer, id: string, input: unknown): Promise<string> {
  return changeTeam(viewer, id, "owner", async (tx, { name }) => {
    const { note } = readInput(z.object({ note: line(80).default("") }), input);
    await audit(viewer, "invite to team", `${name} (${id})`, tx);
    return issueTicket("invite", { teamId: id, note, issuer: viewer.account!.email }, tx);
  });
}

export function listTeamInvitations(viewer: Viewer, id: string) {
  return openInvitations({ teamId: findTeam(viewer, id, "owner").id });
}

export function revokeTeamInvitation(viewer: Viewer, id: string, hash: string): Promise<void> {
  return changeTeam(viewer, id, "owner", (tx) => voidInvitation(tx, { teamId: id }, hash));
}

export async function findTeamMember(tx: Transaction, teamId: string, userId: string) {
  const member = await tx.teamMember.findFirst({
    where: { teamId, userId },
    include: { user: { select: { email: true } } },
  });
  if (!member) throw notFound("member");
  return member;
}

/** The id of the team's longest-standing owner besides one person. A team must always have one. */
export async function otherOwner(tx: Transaction, team: Team, userId: string): Promise<string> {
  const owner = await tx.teamMember.findFirst({
    where: { teamId: team.id, role: "owner", userId: { not: userId }, user: { suspended: false } },
    orderBy: { joinedAt: "asc" },
  });
  if (!owner)
    throw new UserError(
      "conflict",
      `"${team.name}" would be left without an owner. Make someone else an owner first, or delete the team.`,
    );
  return owner.userId;
}

export function setTeamRole(
  viewer: Viewer,
  id: string,
  userId: string,
  input: unknown,
): Promise<void> {
  return changeTeam(viewer, id, "owner", async (tx, team) => {
    const { role } = readInput(z.object({ role: z.enum(["member", "owner"]) }), input);
    const member = await findTeamMember(tx, id, userId);
    if (member.role === role) return;
    if (role === "member") {
      await otherOwner(tx, team, userId);
      await tx.ticket.deleteMany({ where: { teamId: id } });
    }
    await tx.teamMember.updateMany({ where: { teamId: id, userId }, data: { role } });
    await audit(viewer, `make a team's ${role}`, `${member.user.email} in ${team.name}`, tx);
  });
}

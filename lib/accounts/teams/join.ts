import { z } from "zod";
import { UserError } from "../../errors";
import { readInput, requiredLine } from "../../input";
import { db, newId, type Transaction } from "../../store/client";
import type { TeamRole } from "../../store/generated/client";
import { requireAccount } from "../access";
import { audit } from "../audit";
import { limitRate } from "../rate-limits";
import type { Viewer } from "../viewer";
import { shareAttempts } from "./attempts";
import { lockTeam } from "./find";

export const MAX_TEAMS = 5;
const MAX_MEMBERS = 100;

export const teamNameSchema = z.object({ name: requiredLine(100) });

export async function joinTeam(
  tx: Transaction,
  teamId: string,
  userId: string,
  role: TeamRole,
): Promise<void> {
  await lockTeam(tx, teamId);
  // So that two requests at once cannot both take an account's last place.
  await tx.$executeRaw`SELECT FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`;
  const joined = await tx.teamMember.findMany({ where: { userId } });
  if (joined.some((each) => each.teamId === teamId))
    throw new UserError("conflict", "You are in this team already. The link is still unused.");
  if (joined.length >= MAX_TEAMS)
    throw new UserError(
      "conflict",
      `An account can be in at most ${MAX_TEAMS} teams. Leave one first.`,
    );
  if ((await tx.teamMember.count({ where: { teamId } })) >= MAX_MEMBERS)
    throw new UserError("conflict", `A team can have at most ${MAX_MEMBERS} members.`);
  await tx.teamMember.create({ data: { teamId, userId, role } });
  await shareAttempts(tx, teamId);
}

/** Returns its id. Its maker is its first owner. */
export async function createTeam(viewer: Viewer, input: unknown): Promise<string> {
  const account = requireAccount(viewer);
  const { name } = readInput(teamNameSchema, input);
  await limitRate("new teams", viewer);
  const id = newId();
  await db().$transaction(async (tx) => {
    await tx.user.create({
      data: { id, email: `team:${id}`, name: "", team: { create: { name } } },
    });
    await joinTeam(tx, id, account.id, "owner");
    await audit(viewer, "make team", `${name} (${id})`, tx);
  });
  return id;
}

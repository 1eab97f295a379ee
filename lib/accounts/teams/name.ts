// A team's name, and an admin's word that it is the organisation so named.
import { z } from "zod";
import { UserError } from "../../errors";
import { systemKeyOf } from "../../formats/names/system-names";
import { flag, readInput } from "../../input";
import { checkStamp, stampOf } from "../../stamp";
import { db, type Transaction } from "../../store/client";
import type { System, Team } from "../../store/generated/client";
import { requireAdmin } from "../access";
import { audit } from "../audit";
import type { Viewer } from "../viewer";
import { changeTeam, lockTeam, touchBoards } from "./find";
import { teamNameSchema } from "./join";

export const nameStamp = ({ name }: Pick<Team, "name">) => stampOf([name]);

/**
 * A stated organisation counts as verified only if it is the verified name of the system's team.
 */
export const isVerifiedName = (organisation: string, system: Pick<System, "verifiedName">) =>
  organisation === system.verifiedName;

async function saveName(tx: Transaction, { id, name, verified }: Team): Promise<void> {
  await touchBoards(tx, { submissions: { some: { ownerId: id } } });
  await tx.team.update({ where: { id }, data: { name, verified } });
  await tx.system.updateMany({
    where: { ownerId: id },
    data: { verifiedName: verified ? name : null },
  });
}

/** Runs and systems that state the old name follow. Nothing that was verified under it stays so. */
export function renameTeam(
  viewer: Viewer,
  id: string,
  input: unknown,
  stamp?: string,
): Promise<void> {
  return changeTeam(viewer, id, "owner", async (tx, team) => {
    const { name } = readInput(teamNameSchema, input);
    checkStamp(stamp, nameStamp(team));
    if (name === team.name) return;
    await saveName(tx, { id, name, verified: false });
    const where = { ownerId: id, organisation: team.name };
    await tx.submission.updateMany({ where, data: { organisation: name, verified: false } });
    await tx.system.updateMany({ where, data: { organisation: name } });
    await audit(viewer, "rename team", `${team.name} to ${name} (${id})`, tx);
  });
}

async function checkUnclaimed(tx: Transaction, { id, name }: Team): Promise<void> {
  const others = await tx.team.findMany({ where: { verified: true, id: { not: id } } });
  if (others.some((other) => systemKeyOf(other.name) === systemKeyOf(name)))
    throw new UserError("conflict", `Another team is already verified as "${name}".`);
}

/** The stamp is of the name that the admin saw. */
export async function verifyTeam(
  viewer: Viewer,
  id: string,
  input: unknown,
  stamp?: string,
): Promise<void> {
  requireAdmin(viewer);
  const { verified } = readInput(z.object({ verified: flag }), input);
  await db().$transaction(async (tx) => {
    const team = await lockTeam(tx, id);
    checkStamp(stamp, nameStamp(team));
    if (verified) await checkUnclaimed(tx, team);
    await saveName(tx, { ...team, verified });
    await audit(viewer, verified ? "verify team" : "unverify team", `${team.name} (${id})`, tx);
  });
}

/** For an admin: teams by name, with the owners by whom to judge them. */
export async function listTeams(
  viewer: Viewer,
  search: string,
  { offset, limit }: { offset: number; limit: number },
) {
  requireAdmin(viewer);
  const where = { name: { contains: search, mode: "insensitive" as const } };
  const user = { select: { email: true, emailVerified: true } };
  const teams = await db().team.findMany({
    where,
    include: { members: { where: { role: "owner" }, include: { user } } },
    orderBy: [{ name: "asc" }, { id: "asc" }],
    skip: offset,
    take: limit,
  });
  return { teams, total: await db().team.count({ where }) };
}

// An admin lets an account publish under a name that others' figures or outputs hold.
import { z } from "zod";
import { notFound, requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import { emailSchema } from "../accounts/users";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { systemKeyOf } from "../formats/names/system-names";
import { line, readInput, requiredLine } from "../input";
import { db } from "../store/client";

function reportedSystems() {
  return db().system.findMany({
    where: {
      ownerId: null,
      OR: [{ reported: { some: {} } }, { submissions: { some: { source: { not: null } } } }],
    },
    select: { key: true, name: true },
    distinct: "key",
    orderBy: { name: "asc" },
  });
}

export async function grantName(viewer: Viewer, input: unknown): Promise<void> {
  requireAdmin(viewer);
  const { email, name } = readInput(
    z.object({ email: emailSchema, name: requiredLine(100) }),
    input,
  );
  const user = await db().user.findUnique({ where: { email } });
  if (!user) throw notFound("account");
  const system = (await reportedSystems()).find(({ key }) => key === systemKeyOf(name));
  if (!system)
    throw new UserError(
      "bad_input",
      `No reported system is named "${name}", so the name needs no grant. Check its spelling.`,
    );
  await db().$transaction(async (tx) => {
    const data = { userId: user.id, key: system.key };
    const { count } = await tx.nameGrant.createMany({ data, skipDuplicates: true });
    if (count) await audit(viewer, "grant name", `${system.name} to ${email}`, tx);
  });
}

/** Runs that were published under the name stay, until an admin hides them. */
export async function revokeName(viewer: Viewer, input: unknown): Promise<void> {
  requireAdmin(viewer);
  const where = readInput(z.object({ userId: line(100), key: line(1000) }), input);
  const grant = (await listGrants(viewer)).grants.find(
    ({ userId, key }) => userId === where.userId && key === where.key,
  );
  if (!grant) throw notFound("grant");
  await db().$transaction(async (tx) => {
    await tx.nameGrant.deleteMany({ where });
    await audit(viewer, "revoke name", `${grant.name} from ${grant.email}`, tx);
  });
}

/** The grants, and the names that could be granted. */
export async function listGrants(viewer: Viewer) {
  requireAdmin(viewer);
  const names = new Map((await reportedSystems()).map(({ key, name }) => [key, name]));
  const rows = await db().nameGrant.findMany({
    include: { user: { select: { email: true, emailVerified: true } } },
    orderBy: [{ key: "asc" }, { userId: "asc" }],
  });
  return {
    names: [...names.values()],
    grants: rows.map(({ userId, key, user }) => ({
      userId,
      key,
      name: names.get(key) ?? key,
      ...user,
    })),
  };
}

import { z } from "zod";
import { UserError } from "../errors";
import { toStorable } from "../formats/text";
import { readInput } from "../input";
import { db } from "../store/client";
import { notFound, requireAdmin } from "./access";
import { audit } from "./audit";
import { issueTicket, makeAdmin } from "./tickets";
import { createUser, emailSchema, nameFrom } from "./users";
import type { Viewer } from "./viewer";

const USER_CHANGES = {
  suspend: { suspended: true, sessions: { deleteMany: {} } },
  reinstate: { suspended: false },
  promote: { isAdmin: true },
  demote: { isAdmin: false },
};

async function findUser(email: unknown) {
  const user = await db().user.findUnique({ where: { email: readInput(emailSchema, email) } });
  if (!user) throw notFound("account");
  return user;
}

export async function changeUser(viewer: Viewer, input: unknown): Promise<void> {
  const admin = requireAdmin(viewer);
  const { email, change } = readInput(
    z.object({ email: z.string(), change: z.enum(["suspend", "reinstate", "promote", "demote"]) }),
    input,
  );
  const { id, isAdmin } = await findUser(email);
  if (id === admin.id)
    throw new UserError("conflict", "Ask another admin to change your own account.");
  await db().$transaction(async (tx) => {
    await tx.user.update({ where: { id }, data: USER_CHANGES[change] });
    // Whoever loses the right to issue links could have kept one with which to come back.
    if (isAdmin && (change === "suspend" || change === "demote")) await tx.ticket.deleteMany();
    else if (change === "suspend")
      await tx.ticket.deleteMany({
        where: { benchmark: { memberships: { some: { userId: id, role: "maintainer" } } } },
      });
    await audit(viewer, `${change} account`, email, tx);
  });
}

export async function issueResetLink(viewer: Viewer, email: unknown): Promise<string> {
  requireAdmin(viewer);
  const user = await findUser(email);
  await audit(viewer, "issue reset link", user.email);
  return issueTicket("reset", { userId: user.id });
}

/**
 * For the command line: the account of an email, made if need be. `promoted` says that one made on
 * the site became an admin.
 */
export async function ensureUser(viewer: Viewer, address: string, admin: boolean) {
  requireAdmin(viewer);
  const email = readInput(z.object({ email: emailSchema }), { email: address }).email;
  const user = (await createUser({ email, name: nameFrom(email) })) ?? (await findUser(email));
  if (user.suspended) throw new UserError("forbidden", `The account ${email} is suspended.`);
  if (admin && !user.isAdmin) {
    await makeAdmin(db(), user.id);
    await audit(viewer, "promote account", email);
  }
  return {
    id: user.id,
    promoted: admin && !user.isAdmin && !!(user.passwordHash ?? user.githubId),
  };
}

const SHOWN = 50;

export async function adminOverview(viewer: Viewer, search = "") {
  requireAdmin(viewer);
  const newest = { orderBy: { createdAt: "desc" }, take: SHOWN } as const;
  const [held, users, events, jobs] = await Promise.all([
    db().submission.findMany({
      where: { visibility: { in: ["held", "blocked"] } },
      include: { benchmark: true, owner: { select: { email: true } } },
      ...newest,
      take: 500,
    }),
    db().user.findMany({
      where: { email: { contains: toStorable(search).toLowerCase() } },
      omit: { passwordHash: true },
      ...newest,
    }),
    db().auditEvent.findMany({ ...newest, take: 200 }),
    db().job.findMany({ where: { kind: "import" }, ...newest, take: 8 }),
  ]);
  return { held, users, events, jobs };
}

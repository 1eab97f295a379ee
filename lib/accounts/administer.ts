import { z } from "zod";
import { UserError } from "../errors";
import { toStorable } from "../formats/parsing/text";
import { readInput } from "../input";
import { db } from "../store/client";
import type { Prisma } from "../store/generated/client";
import { listedBenchmarks, notFound, requireAdmin } from "./access";
import { audit } from "./audit";
import { noteReviewerChanged } from "./reviewer-changed";
import { issueTicket, makeAdmin } from "./tickets";
import { createUser, emailSchema, nameFrom, shutOutOthers } from "./users";
import type { Viewer } from "./viewer";

const USER_CHANGES = {
  suspend: { suspended: true, sessions: { deleteMany: {} } },
  reinstate: { suspended: false },
  promote: { isAdmin: true },
  demote: { isAdmin: false },
  verify: { emailVerified: true },
};

async function findUser(email: unknown) {
  const user = await db().user.findUnique({ where: { email: readInput(emailSchema, email) } });
  if (!user) throw notFound("account");
  return user;
}

function linksInReachOf(userId: string): Prisma.TicketWhereInput {
  const team = { members: { some: { userId } } };
  const memberships = { some: { userId, role: "maintainer" as const } };
  return { OR: [{ team }, { benchmark: { team } }, { benchmark: { memberships } }] };
}

export async function changeUser(viewer: Viewer, input: unknown): Promise<void> {
  const admin = requireAdmin(viewer);
  const { email, change, user } = readInput(
    z.object({
      email: z.string(),
      change: z.enum(["suspend", "reinstate", "promote", "demote", "verify"]),
      user: z.string().optional(),
    }),
    input,
  );
  const { id, isAdmin } = await findUser(email);
  // An email can pass to another account while the admin page is open.
  if (user && user !== id)
    throw new UserError("conflict", "This email now belongs to another account. Reload the page.");
  if (id === admin.id && change !== "verify")
    throw new UserError("conflict", "Ask another admin to change your own account.");
  await db().$transaction(async (tx) => {
    await tx.user.update({ where: { id }, data: USER_CHANGES[change] });
    if (change !== "verify") await noteReviewerChanged(tx, id);
    // Whoever loses the right to issue links could have kept one with which to come back.
    if (isAdmin && (change === "suspend" || change === "demote")) await tx.ticket.deleteMany();
    else if (change === "suspend") await tx.ticket.deleteMany({ where: linksInReachOf(id) });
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
 * For the command line: the account of an email, made if need be. Anyone may have registered an
 * email that is not verified, so such an account is used only once they have been shut out of it.
 */
export async function ensureUser(
  viewer: Viewer,
  address: string,
  admin: boolean,
  { takeOver = false } = {},
) {
  requireAdmin(viewer);
  const { email } = readInput(z.object({ email: emailSchema }), { email: address });
  const made = await createUser({ email, emailVerified: true, name: nameFrom(email) });
  const { id, suspended, emailVerified, isAdmin } = made ?? (await findUser(email));
  if (suspended) throw new UserError("forbidden", `The account ${email} is suspended.`);
  const unproven = !emailVerified && !isAdmin;
  if (unproven && !takeOver)
    throw new UserError(
      "conflict",
      `Someone registered ${email} on the site and has not verified it, so the account may be a stranger's. Nothing was changed. Its owner can make a token on the account page, and an admin can verify or promote it on the admin page. Or add --take-over, which removes its password, GitHub sign-in, sessions and tokens; reset-link then sets a new password.`,
    );
  await db().$transaction(async (tx) => {
    if (unproven) {
      await shutOutOthers(tx, id, null);
      await tx.user.update({ where: { id, email }, data: { emailVerified: true } });
      await audit(viewer, "take over account", email, tx);
    }
    if (admin && !isAdmin) {
      await makeAdmin(tx, id);
      await audit(viewer, "promote account", email, tx);
    }
  });
  return { id, takenOver: unproven };
}

const SHOWN = 50;

export async function adminOverview(
  viewer: Viewer,
  search = "",
  auditPage = { offset: 0, limit: SHOWN },
) {
  requireAdmin(viewer);
  const newest = { orderBy: { createdAt: "desc" }, take: SHOWN } as const;
  const [held, users, events, eventCount, boards] = await Promise.all([
    db().submission.findMany({
      where: { visibility: { in: ["held", "blocked"] } },
      include: { benchmark: true, owner: { select: { email: true, team: true } } },
      ...newest,
      take: 500,
    }),
    db().user.findMany({
      where: { email: { contains: toStorable(search).toLowerCase() }, team: null },
      omit: { passwordHash: true },
      ...newest,
    }),
    db().auditEvent.findMany({
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      skip: auditPage.offset,
      take: auditPage.limit,
    }),
    db().auditEvent.count(),
    db().benchmark.findMany({
      where: listedBenchmarks(viewer),
      select: { slug: true, name: true },
      orderBy: { createdAt: "asc" },
    }),
  ]);
  return { held, users, events, eventCount, boards };
}

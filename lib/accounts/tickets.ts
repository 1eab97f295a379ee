import { UserError } from "../errors";
import { siteUrl } from "../runtime/site-url";
import { db, type Transaction } from "../store/client";
import type { Ticket, TicketKind } from "../store/generated/client";
import { requireAccount, ROLES } from "./access";
import { audit } from "./audit";
import { hashSecret, newSecret } from "./secrets";
import { lockTeam } from "./teams/find";
import { joinTeam } from "./teams/join";
import type { Viewer } from "./viewer";

const HOURS: Record<TicketKind, number> = { admin: 24, reset: 2, invite: 7 * 24, verify: 24 };
const PAGES: Record<TicketKind, string> = {
  admin: "/join",
  invite: "/join",
  reset: "/reset",
  verify: "/account/verify",
};

/** Returns a link that works once. */
export async function issueTicket(
  kind: TicketKind,
  subject: Partial<
    Pick<Ticket, "userId" | "benchmarkId" | "role" | "teamId" | "email" | "note" | "issuer">
  > = {},
  tx: Transaction = db(),
): Promise<string> {
  const token = newSecret();
  await tx.ticket.create({
    data: {
      hash: hashSecret(token),
      kind,
      ...subject,
      expiresAt: new Date(Date.now() + HOURS[kind] * 3_600_000),
    },
  });
  return siteUrl(`${PAGES[kind]}?token=${token}`);
}

export function findTicket(token: string, kinds: TicketKind[], tx: Transaction = db()) {
  return tx.ticket.findFirst({
    where: { hash: hashSecret(token), kind: { in: kinds }, expiresAt: { gt: new Date() } },
    include: { benchmark: true, team: true },
  });
}

export async function spendTicket(tx: Transaction, token: string, kinds: TicketKind[]) {
  const ticket = await findTicket(token, kinds, tx);
  const spent = ticket && (await tx.ticket.deleteMany({ where: { hash: ticket.hash } })).count;
  if (!spent)
    throw new UserError("not_found", "This link has been used or has expired. Ask for a new one.");
  return ticket;
}

/** The benchmark or the team that an invitation is to. */
type InvitedTo = { benchmarkId: string } | { teamId: string };

/** Those that can still be used. A link cannot be worked out from its hash. */
export function openInvitations(to: InvitedTo) {
  return db().ticket.findMany({
    where: { ...to, expiresAt: { gt: new Date() } },
    orderBy: { expiresAt: "desc" },
  });
}

export async function voidInvitation(tx: Transaction, to: InvitedTo, hash: string): Promise<void> {
  const { count } = await tx.ticket.deleteMany({ where: { ...to, hash } });
  if (!count)
    throw new UserError(
      "conflict",
      "This invitation has already been used or revoked. Reload the page to see who has joined.",
    );
}

/** While the site has no admin, a link that makes one. */
export async function firstAdminLink(): Promise<string | undefined> {
  return (await db().user.count({ where: { isAdmin: true } })) ? undefined : issueTicket("admin");
}

export async function makeAdmin(tx: Transaction, userId: string): Promise<void> {
  await tx.user.update({ where: { id: userId }, data: { isAdmin: true } });
  await tx.ticket.deleteMany({ where: { kind: "admin" } });
}

/** Takes up an invitation or the first admin's link. Returns the page to go to. */
export async function acceptTicket(viewer: Viewer, token: string): Promise<string> {
  const { id: userId, roles } = requireAccount(viewer);
  return db().$transaction(async (tx) => {
    // Whoever removes a member locks the team and then voids its links, so the same order here.
    const teamId = (await findTicket(token, ["invite"], tx))?.teamId;
    if (teamId) await lockTeam(tx, teamId);
    const { benchmark, role, team } = await spendTicket(tx, token, ["admin", "invite"]);
    if (team) {
      await joinTeam(tx, team.id, userId, "member");
      await audit(viewer, "join team", `${team.name} (${team.id})`, tx);
      return `/teams/${team.id}`;
    }
    await audit(viewer, `became ${role ?? "admin"} by a link`, benchmark?.slug ?? "the site", tx);
    if (!benchmark || !role) {
      await makeAdmin(tx, userId);
      return "/admin";
    }
    const benchmarkId = benchmark.id;
    const update = ROLES.indexOf(role) > ROLES.indexOf(roles[benchmarkId]!) ? { role } : {};
    await tx.membership.upsert({
      where: { benchmarkId_userId: { benchmarkId, userId } },
      create: { benchmarkId, userId, role },
      update,
    });
    return `/benchmarks/${benchmark.slug}`;
  });
}

import { z } from "zod";
import { UserError } from "../errors";
import { line, readInput } from "../input";
import { db, type Transaction } from "../store/client";
import type { Membership } from "../store/generated/client";
import { findBenchmark, notFound, ROLES } from "./access";
import { audit } from "./audit";
import { noteReviewerChanged } from "./reviewer-changed";
import { issueTicket, openInvitations, voidInvitation } from "./tickets";
import type { Viewer } from "./viewer";

export async function invite(viewer: Viewer, slug: string, input: unknown): Promise<string> {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  const { role, note } = readInput(
    z.object({ role: z.enum(ROLES), note: line(80).default("") }),
    input,
  );
  await audit(viewer, `invite a ${role}`, slug);
  return issueTicket("invite", { benchmarkId: id, role, note, issuer: viewer.account!.email });
}

export async function listInvitations(viewer: Viewer, slug: string) {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  return openInvitations({ benchmarkId: id });
}

export async function revokeInvitation(viewer: Viewer, slug: string, hash: string): Promise<void> {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  await voidInvitation(db(), { benchmarkId: id }, hash);
  await audit(viewer, "revoke an invitation", slug);
}

export async function listMembers(viewer: Viewer, slug: string) {
  const { id, ownerId } = await findBenchmark(viewer, slug, "maintain");
  const members = await db().membership.findMany({
    where: { benchmarkId: id },
    include: { user: { select: { name: true, email: true } } },
    orderBy: [{ role: "desc" }, { userId: "asc" }],
  });
  return members.map((member) => ({ ...member, isOwner: member.userId === ownerId }));
}

async function findMember(viewer: Viewer, slug: string, userId: string) {
  const member = (await listMembers(viewer, slug)).find((each) => each.userId === userId);
  if (!member) throw notFound("member");
  if (member.isOwner)
    throw new UserError("conflict", "The benchmark's owner is always one of its maintainers.");
  return member;
}

/** A maintainer could have kept a link with which to come back. */
async function voidKeptLinks(tx: Transaction, { benchmarkId, role }: Membership): Promise<void> {
  if (role === "maintainer") await tx.ticket.deleteMany({ where: { benchmarkId } });
}

/** `was` is the role that the maintainer saw, so that an old page cannot undo a newer change. */
export async function changeRole(
  viewer: Viewer,
  slug: string,
  userId: string,
  input: unknown,
): Promise<void> {
  const member = await findMember(viewer, slug, userId);
  const { role, was } = readInput(z.object({ role: z.enum(ROLES), was: z.enum(ROLES) }), input);
  const { benchmarkId, user } = member;
  await db().$transaction(async (tx) => {
    const { count } = await tx.membership.updateMany({
      where: { benchmarkId, userId, role: was },
      data: { role },
    });
    if (!count)
      throw new UserError(
        "conflict",
        "This role was changed after the page was opened. Reload it first.",
      );
    if (role === was) return;
    await noteReviewerChanged(tx, userId, { id: benchmarkId });
    await voidKeptLinks(tx, member);
    await audit(viewer, `change a ${was} to a ${role}`, `${user.email} on ${slug}`, tx);
  });
}

export async function removeMember(viewer: Viewer, slug: string, userId: string): Promise<void> {
  const member = await findMember(viewer, slug, userId);
  await db().$transaction(async (tx) => {
    await tx.membership.deleteMany({ where: { benchmarkId: member.benchmarkId, userId } });
    await noteReviewerChanged(tx, userId, { id: member.benchmarkId });
    await voidKeptLinks(tx, member);
    await audit(viewer, "remove member", `${member.user.email} from ${slug}`, tx);
  });
}

import { z } from "zod";
import { readInput } from "../input";
import { db } from "../store/client";
import { findBenchmark, notFound, ROLES } from "./access";
import { audit } from "./audit";
import { issueTicket } from "./tickets";
import type { Viewer } from "./viewer";

export async function invite(viewer: Viewer, slug: string, input: unknown): Promise<string> {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  const { role } = readInput(z.object({ role: z.enum(ROLES) }), input);
  await audit(viewer, `invite a ${role}`, slug);
  return issueTicket("invite", { benchmarkId: id, role });
}

export async function listMembers(viewer: Viewer, slug: string) {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  return db().membership.findMany({
    where: { benchmarkId: id },
    include: { user: { select: { name: true, email: true } } },
    orderBy: [{ role: "desc" }, { userId: "asc" }],
  });
}

export async function removeMember(viewer: Viewer, slug: string, userId: string): Promise<void> {
  const member = (await listMembers(viewer, slug)).find((each) => each.userId === userId);
  if (!member) throw notFound("member");
  const { benchmarkId, role } = member;
  await db().$transaction(async (tx) => {
    await tx.membership.deleteMany({ where: { benchmarkId, userId } });
    // A maintainer could have kept a link with which to come back.
    if (role === "maintainer") await tx.ticket.deleteMany({ where: { benchmarkId } });
    await audit(viewer, "remove member", `${member.user.email} from ${slug}`, tx);
  });
}

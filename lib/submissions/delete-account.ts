import { z } from "zod";
import { requireAccount } from "../accounts/access";
import { audit, forgetInAudit } from "../accounts/audit";
import { confirmOwner, hasPassword } from "../accounts/profile";
import { noteReviewerChanged } from "../accounts/reviewer-changed";
import { lockTeam, touchBoards } from "../accounts/teams/find";
import { emailSchema } from "../accounts/users";
import type { Viewer } from "../accounts/viewer";
import { dropBenchmark } from "../benchmarks/manage";
import { dropUnusedProducts } from "../benchmarks/products/unused";
import { UserError } from "../errors";
import { readInput } from "../input";
import { db } from "../store/client";
import { settleBoards } from "./settle-boards";
import { partFrom } from "./teams/leave";

/**
 * Removes the account with its benchmarks, submissions, uploads and tokens. Its teams keep theirs.
 */
export async function deleteAccount(viewer: Viewer, input: unknown): Promise<void> {
  const { id, email, isAdmin } = requireAccount(viewer);
  const typed = readInput(
    z.object({ email: emailSchema, current: z.string().max(200).default("") }),
    input,
  );
  if (typed.email !== email)
    throw new UserError("bad_request", "Type this account's email to delete it.");
  if (viewer.sessionId || (await hasPassword(viewer))) await confirmOwner(viewer, typed.current);
  await db().$transaction(async (tx) => {
    if (isAdmin && (await tx.user.count({ where: { isAdmin: true, suspended: false } })) === 1) {
      throw new UserError("conflict", "You are the only admin. Make someone else one first.");
    }
    const joined = await tx.teamMember.findMany({
      where: { userId: id },
      orderBy: { teamId: "asc" },
    });
    for (const { teamId } of joined) await partFrom(tx, await lockTeam(tx, teamId), id);
    const boardIds = await touchBoards(tx, {
      OR: [{ ownerId: id }, { submissions: { some: { ownerId: id } } }],
    });
    for (const own of await tx.benchmark.findMany({ where: { ownerId: id } }))
      await dropBenchmark(tx, own.id);
    // A receipt stays with its submission, which a team may own.
    await tx.paidRun.deleteMany({ where: { byId: id, submissionId: null } });
    await noteReviewerChanged(tx, id);
    await tx.user.deleteMany({ where: { id } });
    await dropUnusedProducts(tx);
    await forgetInAudit(tx, email, `account ${id}`);
    await settleBoards(tx, boardIds);
    await audit(
      { ...viewer, account: { ...viewer.account!, email: "", name: `account ${id}` } },
      "deleted their account",
      id,
      tx,
    );
  });
}

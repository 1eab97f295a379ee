import { UserError } from "../errors";
import { db } from "../store/client";
import type { User } from "../store/generated/client";
import { requireAccount } from "./access";
import { canSendMail, sendMail } from "./mail";
import { limitRate } from "./rate-limits";
import { issueTicket, spendTicket } from "./tickets";
import type { Viewer } from "./viewer";

export async function mailVerification({ id, email }: Pick<User, "id" | "email">): Promise<void> {
  for (const who of [id, email]) await limitRate("verification emails", who);
  const link = await issueTicket("verify", { userId: id, email });
  await sendMail(
    email,
    "Verify your email",
    `Open this link while signed in to verify your email. It works once, for 24 hours.\n\n${link}\n\nIf you did not give us this address, do nothing.`,
  );
}

export async function requestVerification(viewer: Viewer): Promise<void> {
  const account = requireAccount(viewer);
  if (!canSendMail())
    throw new UserError("unavailable", "This site sends no email. Ask an admin to verify yours.");
  await mailVerification(account);
}

/**
 * Needs the account as well as the link. Otherwise the owner of a mailbox could, with one click,
 * verify the account of a stranger who had registered their address.
 */
export async function verifyEmail(viewer: Viewer, token: string): Promise<void> {
  const { id } = requireAccount(viewer);
  await db().$transaction(async (tx) => {
    const { userId, email } = await spendTicket(tx, token, ["verify"]);
    const { count } = await tx.user.updateMany({
      where: { id, email: email! },
      data: { emailVerified: true },
    });
    if (userId !== id || !count)
      throw new UserError(
        "forbidden",
        "This link is for another account. Sign in to that one first.",
      );
  });
}

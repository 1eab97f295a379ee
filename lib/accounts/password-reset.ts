import { z } from "zod";
import { UserError } from "../errors";
import { readInput } from "../input";
import { db } from "../store/client";
import { canSendMail, inBackground, sendMail } from "./mail";
import { limitRate } from "./rate-limits";
import { hashPassword } from "./secrets";
import { findTicket, issueTicket, spendTicket } from "./tickets";
import { emailSchema, passwordSchema, shutOutOthers } from "./users";
import type { Viewer } from "./viewer";

async function mailResetLink(email: string): Promise<void> {
  const user = await db().user.findUnique({ where: { email, suspended: false } });
  if (!user) return;
  const link = await issueTicket("reset", { userId: user.id, email });
  await sendMail(
    email,
    "Reset your password",
    `This link sets a new password for your account. It works once, for two hours.\n\n${link}\n\nIf you did not ask for it, do nothing.`,
  );
}

/** Answers alike, and as quickly, whether or not the account exists. */
export async function requestReset(viewer: Viewer, input: unknown): Promise<void> {
  if (!canSendMail())
    throw new UserError("unavailable", "This site sends no email. Ask an admin for a reset link.");
  const { email } = readInput(z.object({ email: emailSchema }), input);
  for (const who of [viewer.address, email]) await limitRate("password resets", who);
  inBackground(mailResetLink(email));
}

/**
 * Ends the account's sessions and revokes its tokens, since whoever had the old password may hold
 * both.
 */
export async function resetPassword(input: unknown): Promise<void> {
  const { token, password } = readInput(
    z.object({ token: z.string(), password: passwordSchema }),
    input,
  );
  const passwordHash = (await findTicket(token, ["reset"])) && (await hashPassword(password));
  await db().$transaction(async (tx) => {
    const { userId, email } = await spendTicket(tx, token, ["reset"]);
    await shutOutOthers(tx, userId!, passwordHash);
    if (email)
      await tx.user.updateMany({ where: { id: userId!, email }, data: { emailVerified: true } });
  });
}

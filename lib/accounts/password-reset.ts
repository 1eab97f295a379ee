import nodemailer from "nodemailer";
import { z } from "zod";
import { messageOf, UserError } from "../errors";
import { readInput } from "../input";
import { log } from "../log";
import { setting } from "../settings";
import { siteUrl } from "../site-url";
import { db } from "../store/client";
import { limitRate } from "./rate-limits";
import { hashPassword } from "./secrets";
import { findTicket, issueTicket, spendTicket } from "./tickets";
import { emailSchema, passwordSchema } from "./users";
import type { Viewer } from "./viewer";

export const canSendMail = () => setting("SMTP_URL") !== undefined;

async function mailResetLink(email: string): Promise<void> {
  const user = await db().user.findUnique({ where: { email, suspended: false } });
  if (!user) return;
  const link = await issueTicket("reset", { userId: user.id });
  await nodemailer.createTransport(setting("SMTP_URL")).sendMail({
    from: setting("SMTP_FROM") ?? `no-reply@${new URL(siteUrl()).hostname}`,
    to: { name: "", address: email },
    subject: "Reset your password",
    text: `This link sets a new password for your account. It works once, for two hours.\n\n${link}\n\nIf you did not ask for it, do nothing.`,
  });
}

/** Answers alike, and as quickly, whether or not the account exists. */
export async function requestReset(viewer: Viewer, input: unknown): Promise<void> {
  if (!canSendMail())
    throw new UserError("unavailable", "This site sends no email. Ask an admin for a reset link.");
  const { email } = readInput(z.object({ email: emailSchema }), input);
  for (const who of [viewer.address, email]) await limitRate("password resets", who);
  mailResetLink(email).catch((error) =>
    log.error({ err: messageOf(error) }, "a reset link could not be mailed"),
  );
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
  const passwordHash = (await findTicket(token)) && (await hashPassword(password));
  await db().$transaction(async (tx) => {
    const id = (await spendTicket(tx, token, ["reset"])).userId!;
    await tx.user.update({
      where: { id },
      data: {
        passwordHash,
        sessions: { deleteMany: {} },
        tokens: { deleteMany: {} },
        tickets: { deleteMany: {} },
      },
    });
  });
}

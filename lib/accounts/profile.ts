import { z } from "zod";
import { UserError } from "../errors";
import { readInput } from "../input";
import { db } from "../store/client";
import type { Prisma, User } from "../store/generated/client";
import { requireAccount } from "./access";
import { audit } from "./audit";
import { canSendMail, inBackground, sendMail } from "./mail";
import { limitRate } from "./rate-limits";
import { checkPassword, hashPassword, quotaHolder } from "./secrets";
import { otherSessions } from "./sessions";
import { emailSchema, nameSchema, passwordSchema } from "./users";
import { mailVerification } from "./verify-email";
import type { Viewer } from "./viewer";

const FRESH_SESSION_MS = 10 * 60_000;
const current = z.string().max(200).default("");

const userOf = (viewer: Viewer) =>
  db().user.findUniqueOrThrow({ where: { id: requireAccount(viewer).id } });

export const hasPassword = async (viewer: Viewer) => !!(await userOf(viewer)).passwordHash;

/** A browser left signed in must not be enough to take the account for good. */
export async function confirmOwner(viewer: Viewer, password: string): Promise<User> {
  const user = await userOf(viewer);
  if (user.passwordHash) {
    await limitRate("password checks", viewer);
    if (await checkPassword(password, user.passwordHash)) return user;
    throw new UserError("forbidden", "Your current password is wrong.");
  }
  const createdAt = { gt: new Date(Date.now() - FRESH_SESSION_MS) };
  if (await db().session.count({ where: { id: viewer.sessionId ?? "", createdAt } })) return user;
  throw new UserError(
    "forbidden",
    "To show that it is you, sign out and in again, then do this within ten minutes.",
  );
}

/** Matches nothing if a reset came between the check of the password and the change. */
const asConfirmed = ({ id, passwordHash }: User) => ({ id, passwordHash });

/** Another name must not be overwritten by a form that was opened before it was given. */
export async function changeName(viewer: Viewer, input: unknown): Promise<void> {
  const { id } = requireAccount(viewer);
  const { name, was } = readInput(
    z.object({ name: nameSchema, was: nameSchema.optional() }),
    input,
  );
  const { count } = await db().user.updateMany({ where: { id, name: was }, data: { name } });
  if (!count)
    throw new UserError(
      "conflict",
      "Your name was changed after this page was opened. Reload it first.",
    );
}

/** Ends the other sessions. Tokens go on, so that a routine change breaks no script. */
export async function changePassword(viewer: Viewer, input: unknown): Promise<void> {
  requireAccount(viewer);
  const fields = readInput(z.object({ current, password: passwordSchema }), input);
  const user = await confirmOwner(viewer, fields.current);
  const passwordHash = await hashPassword(fields.password);
  await db().$transaction(async (tx) => {
    await tx.user.update({ where: asConfirmed(user), data: { passwordHash } });
    await tx.session.deleteMany({ where: otherSessions(viewer) });
    await tx.ticket.deleteMany({ where: { userId: user.id, kind: "reset" } });
    await audit(viewer, "change password", user.email, tx);
  });
}

function refuseTaken(error: unknown): never {
  const taken = (error as Prisma.PrismaClientKnownRequestError).code === "P2002";
  throw taken ? new UserError("conflict", "Another account has this email.") : error;
}

export async function changeEmail(viewer: Viewer, input: unknown): Promise<void> {
  requireAccount(viewer);
  const fields = readInput(z.object({ current, email: emailSchema }), input);
  const { email } = fields;
  const user = await confirmOwner(viewer, fields.current);
  if (email === user.email) throw new UserError("bad_request", "That is your email already.");
  await db().$transaction(async (tx) => {
    await tx.user
      .update({ where: asConfirmed(user), data: { email, emailVerified: false } })
      .catch(refuseTaken);
    // These links were meant for the old address.
    await tx.ticket.deleteMany({ where: { userId: user.id } });
    // Attempts that name no account would otherwise stay behind with the old address.
    await tx.attempt.updateMany({
      where: { emailHash: quotaHolder(user.email), userId: null },
      data: { userId: user.id },
    });
    await audit(viewer, "change email", `${user.email} to ${email}`, tx);
  });
  if (!canSendMail()) return;
  inBackground(mailVerification({ id: user.id, email }));
  const notice = `Your account's email is now ${email}. If you did not change it, tell one of the site's admins.`;
  if (user.emailVerified) inBackground(sendMail(user.email, "Your email was changed", notice));
}

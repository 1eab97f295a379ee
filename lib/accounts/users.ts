import { z } from "zod";
import { UserError } from "../errors";
import { readInput, requiredLine } from "../input";
import { db, newId, type Transaction } from "../store/client";
import type { User } from "../store/generated/client";
import { canSendMail, inBackground } from "./mail";
import { clearRate, limitRate } from "./rate-limits";
import { checkPassword, hashPassword } from "./secrets";
import { mailVerification } from "./verify-email";
import type { Viewer } from "./viewer";

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email({ pattern: z.regexes.html5Email, error: "must be an email address" }));
export const passwordSchema = z
  .string()
  .min(10, "must have at least 10 characters")
  .max(200, "must have at most 200 characters");

export const nameSchema = requiredLine(80);

export const nameFrom = (email: string) => email.split("@")[0]!;

/** Returns nothing if the email is taken. */
export async function createUser(
  data: Pick<User, "email" | "name"> & Partial<User>,
): Promise<User | undefined> {
  const [user] = await db().user.createManyAndReturn({
    data: { id: newId(), ...data },
    skipDuplicates: true,
  });
  return user;
}

export async function register(viewer: Viewer, input: unknown): Promise<void> {
  const { email, name, password } = readInput(
    z.object({ email: emailSchema, name: nameSchema, password: passwordSchema }),
    input,
  );
  await limitRate("sign-ups", viewer.address);
  const user = await createUser({ email, name, passwordHash: await hashPassword(password) });
  if (!user)
    throw new UserError(
      "conflict",
      "There is already an account with this email. Sign in, or reset its password.",
    );
  if (canSendMail()) inBackground(mailVerification(user));
}

/** Replaces the password, and closes every other way in that an earlier holder could have kept. */
export async function shutOutOthers(
  tx: Transaction,
  id: string,
  passwordHash: string | null,
): Promise<void> {
  await tx.user.update({ where: { id }, data: { passwordHash } });
  // Anyone with a GitHub account can change their email here to one that is not theirs.
  await tx.user.updateMany({ where: { id, emailVerified: false }, data: { githubId: null } });
  await tx.session.deleteMany({ where: { userId: id } });
  await tx.apiToken.deleteMany({ where: { OR: [{ userId: id }, { makerId: id }] } });
  await tx.ticket.deleteMany({ where: { userId: id } });
}

export async function signInWithPassword(address: string, input: unknown): Promise<User> {
  const { email, password } = readInput(
    z.object({ email: emailSchema, password: z.string().max(200) }),
    input,
  );
  await limitRate("sign-ins", address);
  // By address too, or anyone could lock an account's owner out.
  await limitRate("sign-ins to one account", `${email} ${address}`);
  const user = await db().user.findUnique({ where: { email } });
  if (!(await checkPassword(password, user?.passwordHash)) || !user)
    throw new UserError("unauthenticated", "The email or the password is wrong.");
  if (user.suspended) throw new UserError("forbidden", "This account is suspended.");
  await clearRate("sign-ins to one account", `${email} ${address}`);
  return user;
}

export interface GithubProfile {
  githubId: string;
  name: string;
  emails: { email: string; primary: boolean; verified: boolean }[];
}

/**
 * Finds an account only by its GitHub id. An equal email proves nothing, since anyone can register
 * one here.
 */
export async function signInWithGithub({
  githubId,
  name,
  emails,
}: GithubProfile): Promise<User | "suspended" | "unverified" | "taken"> {
  const known = await db().user.findUnique({ where: { githubId } });
  if (known) return known.suspended ? "suspended" : known;
  const verified = emails.filter((each) => each.verified);
  const email = (verified.find((each) => each.primary) ?? verified[0])?.email.toLowerCase();
  if (!email) return "unverified";
  return (
    (await createUser({
      email,
      emailVerified: true,
      githubId,
      name: nameSchema.safeParse(name).data ?? nameFrom(email),
    })) ?? "taken"
  );
}

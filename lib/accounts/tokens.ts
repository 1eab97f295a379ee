import { z } from "zod";
import { UserError } from "../errors";
import { readInput, requiredLine } from "../input";
import { db, newId, type Transaction } from "../store/client";
import { notFound, requireAccount } from "./access";
import { hashSecret, newSecret } from "./secrets";
import { findAccount, teamAccount, type Account, type Viewer } from "./viewer";

/** Returns the token, which is never seen again: only its hash is kept. */
export async function storeToken(
  tx: Transaction,
  holder: { userId: string; makerId?: string },
  input: unknown,
): Promise<string> {
  const { name } = readInput(z.object({ name: requiredLine(60) }), input);
  const token = `eb_${newSecret()}`;
  await tx.apiToken.create({ data: { id: newId(), ...holder, name, hash: hashSecret(token) } });
  return token;
}

export async function createToken(viewer: Viewer, input: unknown): Promise<string> {
  return storeToken(db(), { userId: requireAccount(viewer).id }, input);
}

export function listTokens(viewer: Viewer) {
  return db().apiToken.findMany({
    where: { userId: requireAccount(viewer).id },
    select: { id: true, name: true, hash: true, createdAt: true },
    orderBy: { createdAt: "desc" },
  });
}

export async function revokeToken(viewer: Viewer, id: string): Promise<void> {
  const { count } = await db().apiToken.deleteMany({
    where: { id, userId: requireAccount(viewer).id },
  });
  if (!count) throw notFound("token");
}

export async function accountOfToken(token: string): Promise<Account> {
  const found = await db().apiToken.findFirst({
    where: { hash: hashSecret(token), OR: [{ makerId: null }, { maker: { suspended: false } }] },
    include: { maker: { select: { id: true, email: true, emailVerified: true } } },
  });
  if (found?.paused)
    throw new UserError(
      "unauthenticated",
      "This token was paused when someone left its team. An owner can resume or replace it on the team's page.",
    );
  const account = found?.maker
    ? await teamAccount(found.userId, found.maker)
    : found && (await findAccount({ id: found.userId }));
  if (!account)
    throw new UserError(
      "unauthenticated",
      "The API token is not valid. Make a new one on your account page.",
    );
  return account;
}

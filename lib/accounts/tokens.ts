import { z } from "zod";
import { UserError } from "../errors";
import { readInput, requiredLine } from "../input";
import { db, newId } from "../store/client";
import { notFound, requireAccount } from "./access";
import { hashSecret, newSecret } from "./secrets";
import { findAccount, type Account, type Viewer } from "./viewer";

/** Returns the token, which is never seen again: only its hash is kept. */
export async function createToken(viewer: Viewer, input: unknown): Promise<string> {
  const { id: userId } = requireAccount(viewer);
  const { name } = readInput(z.object({ name: requiredLine(60) }), input);
  const token = `eb_${newSecret()}`;
  await db().apiToken.create({ data: { id: newId(), userId, name, hash: hashSecret(token) } });
  return token;
}

export function listTokens(viewer: Viewer) {
  return db().apiToken.findMany({
    where: { userId: requireAccount(viewer).id },
    select: { id: true, name: true, createdAt: true },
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
  const account = await findAccount({ tokens: { some: { hash: hashSecret(token) } } });
  if (!account)
    throw new UserError(
      "unauthenticated",
      "The API token is not valid. Make a new one on your account page.",
    );
  return account;
}

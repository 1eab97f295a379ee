// Whose key a run spends. No key is ever given back out.
import { z } from "zod";
import { can, notFound, requireAccount } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { setting } from "../runtime/settings";
import { db, type Transaction } from "../store/client";
import type { RunOrder } from "../store/generated/client";
import { readCatalog, type Provider } from "./catalog";
import { seal, unseal } from "./seal";

/** Of a shorter key, the last four characters would be too much to show. */
const SHORTEST_WITH_ENDING = 16;

export const keySchema = z
  .string()
  .trim()
  .max(2000)
  .regex(/^[!-~]*$/, "holds a space or a character that no key has, so copy it again");

const placeOfSaved = (userId: string, provider: string) => `saved key ${userId} ${provider}`;

async function readSaved({ account }: Viewer) {
  const rows = await db().savedKey.findMany({
    where: { userId: account?.id ?? "" },
    orderBy: { provider: "asc" },
  });
  return rows.map(({ userId, provider, sealed, createdAt }) => ({
    provider,
    createdAt,
    key: unseal(sealed, placeOfSaved(userId, provider)),
  }));
}

/** `ending` is null for a key that this site's secret no longer opens. */
export async function listSavedKeys(viewer: Viewer) {
  const saved = await readSaved(viewer);
  if (!saved.length) return [];
  const { providers } = await readCatalog();
  return saved.map(({ key, ...row }) => ({
    ...row,
    name: providers.find(({ id }) => id === row.provider)?.name ?? row.provider,
    ending: key ? (key.length < SHORTEST_WITH_ENDING ? "" : key.slice(-4)) : null,
  }));
}

export async function saveKey(tx: Transaction, userId: string, provider: string, key: string) {
  const sealed = seal(key, placeOfSaved(userId, provider));
  await tx.savedKey.upsert({
    where: { userId_provider: { userId, provider } },
    create: { userId, provider, sealed },
    update: { sealed, createdAt: new Date() },
  });
}

export async function forgetKey(viewer: Viewer, provider: string): Promise<void> {
  const where = { userId: requireAccount(viewer).id, provider };
  if (!(await db().savedKey.deleteMany({ where })).count) throw notFound("key");
}

export const maySpendSiteKey = (viewer: Viewer, { keySettings, needsKey }: Provider) =>
  can.administer(viewer) && (!needsKey || keySettings.some(setting));

/** The key that was typed, or else the saved one. Null stands for the site's own. */
export async function chooseKey(viewer: Viewer, provider: Provider, typed: string | undefined) {
  const key = typed || (await readSaved(viewer)).find((each) => each.provider === provider.id)?.key;
  if (key) return key;
  if (maySpendSiteKey(viewer, provider)) return null;
  throw new UserError("bad_request", `Give your key for ${provider.name}. None is saved.`);
}

/** What an order keeps only until it ends. */
export interface Secrets {
  /** By provider, as `chooseKey` gave them. */
  keys: Record<string, string | null>;
  /** The network that it came from, whose quota it may share. */
  address: string;
}

export const sealSecrets = (orderId: string, secrets: Secrets) =>
  seal(JSON.stringify(secrets), `order ${orderId}`);

export function openSecrets({ id, secrets }: RunOrder): Secrets {
  const text = secrets && unseal(secrets, `order ${id}`);
  if (text) return JSON.parse(text) as Secrets;
  throw new UserError(
    "unavailable",
    "Its key cannot be read here, so give it again. If this happens twice, the operator must give all the site's machines one EXTRACTBENCH_KEY_SECRET.",
  );
}

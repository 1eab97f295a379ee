// Small facts that the site keeps for itself, as text by a key. Settings are in the environment.

import { db, type Transaction } from "./client";

export async function readNote(key: string, tx: Transaction = db()): Promise<string | undefined> {
  return (await tx.setting.findUnique({ where: { key } }))?.value;
}

export async function writeNote(key: string, value: string, tx: Transaction = db()): Promise<void> {
  await tx.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}

/** Of all the processes that offer a value, each is given the first one's. */
export async function firstNote(key: string, value: string): Promise<string> {
  await db().setting.createMany({ data: { key, value }, skipDuplicates: true });
  return (await readNote(key))!;
}

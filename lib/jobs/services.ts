import type { Purpose } from "../db/embedded/open";
import { openDatabase } from "../db/open";
import { closeSandbox } from "../sandbox/pool";
import { closeQueue, openQueue } from "./queue";

/** Opens the database and the queue. Returns the way to close them. */
export async function openServices(purpose: Purpose): Promise<() => Promise<void>> {
  const closeDatabase = await openDatabase(purpose);
  await openQueue();
  return async () => {
    await closeSandbox();
    await closeQueue();
    await closeDatabase();
  };
}

export async function withServices<T>(use: () => Promise<T>): Promise<T> {
  const close = await openServices("command");
  try {
    return await use();
  } finally {
    await close();
  }
}

import { closeQueue, openQueue } from "../jobs/engine";
import type { Purpose } from "../store/embedded/open";
import { openDatabase } from "../store/open";
import { closeWorkers } from "../workers/pool";

/** Opens the database and the queue. Returns the way to close them. */
export async function openServices(purpose: Purpose): Promise<() => Promise<void>> {
  const closeDatabase = await openDatabase(purpose);
  await openQueue();
  return async () => {
    await closeWorkers();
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

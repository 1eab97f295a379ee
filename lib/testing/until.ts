import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 90_000;

/** Waits for a condition and returns what it gave. The limit only ends a test that would hang. */
export async function until<T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Gave up waiting until ${what}.`);
}

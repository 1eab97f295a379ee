import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../../lib/errors";
import { printError } from "./command";

const ATTEMPTS = 6;
const MAX_WAIT_SECONDS = 120;

/** Reads the whole answer, so that one that breaks off counts as no answer. */
async function exchange(url: URL, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "manual" });
  await response.clone().arrayBuffer();
  return response;
}

/**
 * Tries again while the site is away or busy. The idempotency key makes that safe for an upload
 * too.
 */
async function call<T>(url: URL, init: RequestInit): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const response = await exchange(url, init).catch((error: Error) =>
      messageOf(error.cause ?? error),
    );
    const answered = typeof response !== "string";
    const body = answered
      ? ((await response.json().catch(() => undefined)) as
          { error?: { message: string } } | undefined)
      : undefined;
    if (answered && response.ok && body) return body as T;
    const reason = answered
      ? (body?.error?.message ??
        `${url.origin} answered ${response.status}, and not as a leaderboard does. Check --url.`)
      : `${url.origin} cannot be reached: ${response}`;
    const seconds = Number((answered && response.headers.get("retry-after")) || 2 ** (attempt - 1));
    const passing = !answered || response.status >= 500 || response.status === 429;
    if (!passing || attempt === ATTEMPTS || !(seconds <= MAX_WAIT_SECONDS))
      throw new UserError("unavailable", reason);
    printError(`${reason} Trying again in ${seconds} s.`);
    await sleep(seconds * 1000);
  }
}

/** Calls a site's API as the holder of a token. Paths are those below `/api/v1`. */
export const callerOf =
  (site: string, token: string) =>
  <T>(path: string, init: RequestInit = {}) =>
    call<T>(new URL(`/api/v1${path}`, site), {
      ...init,
      headers: { ...init.headers, authorization: `Bearer ${token}` },
    });

export type Call = ReturnType<typeof callerOf>;

import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../../lib/errors";
import { printError } from "./command";

const ATTEMPTS = 6;
const MAX_WAIT_SECONDS = 120;

interface Failure {
  reason: string;
  /** The site is away or busy. */
  mayPass: boolean;
  retryAfter?: string | null;
}

/** An answer that breaks off counts as no answer. */
async function exchange(url: URL, init: RequestInit): Promise<{ body: unknown } | Failure> {
  let response: Response;
  try {
    response = await fetch(url, { ...init, redirect: "manual" });
    await response.clone().arrayBuffer();
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    return { reason: `${url.origin} cannot be reached: ${cause}`, mayPass: true };
  }

  const { ok, status, headers } = response;
  const body = (await response.json().catch(() => null)) as { error?: { message: string } } | null;
  if (ok && body) return { body };
  const stranger = `${url.origin} answered ${status}, and not as a leaderboard does. Check --url.`;
  return {
    reason: body?.error?.message ?? stranger,
    mayPass: status >= 500 || status === 429,
    retryAfter: headers.get("retry-after"),
  };
}

/**
 * Tries again while the site is away or busy. The idempotency key makes that safe for an upload
 * too.
 */
async function call<T>(url: URL, init: RequestInit): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const outcome = await exchange(url, init);
    if ("body" in outcome) return outcome.body as T;

    const { reason, mayPass, retryAfter } = outcome;
    const seconds = Number(retryAfter || 2 ** (attempt - 1));
    if (!mayPass || attempt === ATTEMPTS || !(seconds <= MAX_WAIT_SECONDS))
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

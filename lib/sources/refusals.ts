import { UserError } from "../errors";
import { retryAfterMs } from "./retry";

export interface Service {
  name: string;
  /** Its address, without a final slash. */
  base: string;
  addressSetting: string;
  tokenSetting: string;
  /** What is being downloaded, as the user wrote it. */
  source: string;
}

/** GitHub asks for a minute's wait when it names none. */
const USUAL_WAIT = 60;

/**
 * If the answer is a rate limit, how long it lasts. GitHub may answer 403 for one; Hugging Face
 * states it in `RateLimit`.
 */
export function secondsToWait({ status, headers }: Response): number | undefined {
  const retryAfter = headers.get("retry-after");
  const spent = headers.get("x-ratelimit-remaining") === "0";
  if (status !== 429 && !(status === 403 && (spent || retryAfter))) return undefined;
  const secondsToReset = Number(headers.get("x-ratelimit-reset") ?? NaN) - Date.now() / 1000;
  const stated = [
    (retryAfterMs({ "retry-after": retryAfter ?? undefined }) ?? NaN) / 1000,
    Number(/;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1]),
    spent ? secondsToReset : NaN,
  ];
  return Math.max(0, Math.ceil(stated.find(Number.isFinite) ?? USUAL_WAIT));
}

/** The service has nothing at the address, or nothing that it will show. */
export class NotThere extends UserError {}

/** Both services answer alike for what is private and what does not exist. */
export function refusalOf(
  { status, headers }: Response,
  service: Service,
  hasToken: boolean,
): UserError {
  const { name, source, tokenSetting } = service;
  const code = headers.get("x-error-code");
  const access = hasToken ? `check that ${tokenSetting} may read it` : `set ${tokenSetting}`;
  if (code === "GatedRepo")
    return new UserError(
      "bad_input",
      `${source} is gated. Accept its terms on ${name}, then ${access}.`,
    );
  if (code === "RevisionNotFound" || status === 422)
    return new UserError("bad_input", `${source} names a revision that ${name} does not have.`);
  if (code === "EntryNotFound")
    return new NotThere("unavailable", `${name} lists a file of ${source} that it does not serve.`);
  if (status === 409) return new UserError("bad_input", `${source} is empty.`);
  if (status === 401 && hasToken && code !== "RepoNotFound")
    return new UserError(
      "bad_input",
      `${name} refused ${tokenSetting}. It may have expired: replace or unset it.`,
    );
  if (status === 401 || status === 404)
    return new NotThere(
      "bad_input",
      `${name} has no ${source}. Check the name; if it is private, ${access}.`,
    );
  if (status === 403)
    return new UserError("bad_input", `${name} forbids reading ${source}: ${access}.`);
  return new UserError(
    "unavailable",
    `${source} could not be downloaded: ${name} answered ${status}.`,
  );
}

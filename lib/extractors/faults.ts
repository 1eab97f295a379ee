import { UserError } from "../errors";
import { retryAfterMs, Transient } from "../sources/retry";
import type { Access } from "./access";
import type { Extraction } from "./extractor";
import { redact } from "./redact";

const MAX_MESSAGE_LENGTH = 400;

/**
 * The provider will not take this request, but may take others. The message starts with the cause.
 */
export class Rejected extends Error {
  override name = "Rejected";
}

/** A paid job is still with the service. The document gets no line, and the next run asks again. */
export class Postponed extends Error {
  override name = "Postponed";
}

// Providers tell these apart by wording alone. Their limits change with the model, so none is
// checked beforehand.
const CAUSES: [cause: string, wording: RegExp][] = [
  ["page limit", /maximum of \d+ (PDF )?pages|page limit|too many pages|pages? .{0,30}exceeds?/i],
  [
    "context overflow",
    /context[_ ](length|window|size|limit)|prompt is too long|input token count .{0,20}exceeds|maximum model length/i,
  ],
  ["schema rejected", /schema|grammar/i],
  ["too large", /too[_ ]large|payload size exceeds|file size|exceeds the maximum size/i],
  ["refusal", /content[_ ](policy|filter|management)|usage polic|invalid_prompt/i],
];
// Google answers a bad key with 400, and Anthropic an empty account with 400.
const BAD_KEY =
  /API_KEY_INVALID|API key (not valid|expired)|authentication_error|invalid_api_key|Incorrect API key/i;
const NO_CREDIT =
  /insufficient_quota|credit balance is too low|billing_(error|hard_limit|not_active)|API usage limits|OUT_OF_CREDITS|(insufficient|out of|not enough) credits/i;
const NOT_SERVED = /User location is not supported|organization must be verified/i;
const BAD_OPTION =
  /unsupported[_ ](parameter|value)|(is|are) not supported (for|on|with|by) this model|model does not support (the |\w+ )?(\w+ parameter|thinking|output format|structured)|is deprecated for this model|Extra inputs are not permitted|is not a valid model/i;
/** Inside a stream there is no status to say that the request is at fault. */
const BAD_REQUEST = /invalid_request_error|request_too_large/;

/** What a provider said in refusing a request. */
export interface Report {
  /** None inside a stream, or if no answer came. */
  status?: number;
  message: string;
  /** Everything that the server said, for its codes. */
  body: string;
  headers?: Record<string, string>;
}

/** Google puts its wait in the body, as a `RetryInfo`. */
function waitOf({ headers, body }: Report): number | undefined {
  const delay = /"retryDelay"\s*:\s*"(\d+(?:\.\d+)?)s"/.exec(body)?.[1];
  return retryAfterMs(headers) ?? (delay ? 1000 * Number(delay) : undefined);
}

/** A provider's words, fit to be shown and stored. */
export function quote(message: string, access: Access): string {
  return redact(message, access).replace(/\s+/g, " ").trim().slice(0, MAX_MESSAGE_LENGTH);
}

/** The fault in a provider's words that lies with the account, if there is one. */
export function accountFault(all: string, said: string, access: Access): UserError | undefined {
  if (BAD_KEY.test(all)) return badKey(said, access);
  if (NO_CREDIT.test(all)) return noCredit(said);
  if (!NOT_SERVED.test(all)) return undefined;
  return new UserError("forbidden", `The provider does not serve this account: ${said}`);
}

export const KEY_REFUSED = "The provider refuses the key";

const badKey = (said: string, { keySetting }: Access) =>
  new UserError(
    "unauthenticated",
    `${KEY_REFUSED}${keySetting ? ` in ${keySetting}` : ""}: ${said}`,
  );

const noCredit = (said: string) => new UserError("forbidden", `The account has no credit: ${said}`);

/** Sorts a refusal into what stops the run, what fails one document, and what may pass. */
export function classifyFault(report: Report, access: Access): UserError | Rejected | Transient {
  const { status = 0 } = report;
  const words = quote(report.message, access);
  const said = status >= 300 ? `${words} (HTTP ${status})` : words;
  const all = `${report.message} ${report.body}`;

  const ofAccount = accountFault(all, said, access);
  if (ofAccount) return ofAccount;
  if (status === 401 || status === 403) return badKey(said, access);
  if (status === 402) return noCredit(said);
  if (status >= 300 && status < 400)
    return new UserError("not_found", `That address redirects, and no key follows it: ${said}`);
  if (status === 404 || status === 405 || /model_not_found/.test(all))
    return new UserError("not_found", `There is no such model or service at that address: ${said}`);
  // OpenAI answers 429 to a request larger than the account's whole allowance for a minute. No wait
  // helps.
  if (status === 413 || (status === 429 && /^Request too large/.test(said)))
    return new Rejected(`too large: ${said}`);
  if ([408, 409, 429].includes(status)) return new Transient(said, waitOf(report));

  const clientFault = status < 300 ? BAD_REQUEST.test(all) : status < 500;
  // Local servers report an overflow as their own fault, or inside the stream.
  const [cause] =
    CAUSES.slice(0, clientFault ? undefined : 2).find(([, wording]) => wording.test(all)) ?? [];
  if (!cause && clientFault && BAD_OPTION.test(all))
    return new UserError("bad_input", `The model does not take this run's settings: ${said}`);
  if (cause || clientFault) return new Rejected(`${cause ?? "rejected"}: ${said}`);
  return new Transient(said, waitOf(report));
}

/** The line for a fault that fails only its document. Any other is thrown on. */
export function failureOf(error: unknown): Extraction {
  if (error instanceof Rejected) return { error: error.message };
  if (error instanceof Transient)
    return { error: `unavailable: ${error.message}`, retryable: true };
  throw error;
}

import {
  AISDKError,
  APICallError,
  InvalidArgumentError,
  UnsupportedFunctionalityError,
} from "@ai-sdk/provider";
import { UserError } from "../../errors";
import { retryAfterMs, Transient } from "../../sources/retry";
import { redact } from "../redact";

const MAX_MESSAGE_LENGTH = 400;

/**
 * The provider will not take this request, but may take others. The message starts with the cause.
 */
export class Rejected extends Error {
  override name = "Rejected";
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
  /insufficient_quota|credit balance is too low|billing_(error|hard_limit|not_active)|API usage limits/i;
const NOT_SERVED = /User location is not supported/i;
/** Inside a stream there is no status to say that the request is at fault. */
const BAD_REQUEST = /invalid_request_error|request_too_large/;

interface Report {
  status?: number;
  message: string;
  /** Everything that the server said, for its codes. */
  body: string;
  headers?: Record<string, string>;
}

/** An error inside a stream is the provider's own object, not an `Error`. */
function reportOf(error: unknown): Report {
  if (APICallError.isInstance(error)) {
    const { statusCode, message, responseBody = "", responseHeaders, data } = error;
    // Without `data` the SDK did not understand the body, and its message is only the status line.
    const whole =
      data === undefined && !responseBody.includes(message)
        ? `${message} ${responseBody}`
        : message;
    return { status: statusCode, message: whole, body: responseBody, headers: responseHeaders };
  }
  const { message, statusCode, code } = Object(error) as Record<string, unknown>;
  const body = error instanceof Error ? "" : JSON.stringify(error);
  const status = [statusCode, code].find((each) => typeof each === "number") as number | undefined;
  return { status, message: String(message ?? body), body };
}

/** Google puts its wait in the body, as a `RetryInfo`. */
function waitOf({ headers, body }: Report): number | undefined {
  const delay = /"retryDelay"\s*:\s*"(\d+(?:\.\d+)?)s"/.exec(body)?.[1];
  return retryAfterMs(headers) ?? (delay ? 1000 * Number(delay) : undefined);
}

/**
 * Sorts what the SDK throws into what stops the run, what fails one document, and what is worth
 * trying again.
 */
export function classifyFault(
  error: unknown,
  keySetting: string,
): UserError | Rejected | Transient {
  const report = reportOf(error);
  const { status = 0 } = report;
  const words = redact(report.message).replace(/\s+/g, " ").trim().slice(0, MAX_MESSAGE_LENGTH);
  const said = status >= 300 ? `${words} (HTTP ${status})` : words;
  const all = `${report.message} ${report.body}`;

  if (InvalidArgumentError.isInstance(error))
    return new UserError(
      "bad_input",
      `${said}. ${error.cause instanceof AISDKError ? error.cause.message : ""}`,
    );
  if (UnsupportedFunctionalityError.isInstance(error))
    return new Rejected(`${/schema/i.test(said) ? "schema rejected" : "rejected"}: ${said}`);
  if (status === 401 || status === 403 || BAD_KEY.test(all))
    return new UserError(
      "unauthenticated",
      `The provider refuses the key in ${keySetting}: ${said}`,
    );
  if (status === 402 || NO_CREDIT.test(all))
    return new UserError("forbidden", `The account has no credit: ${said}`);
  if (NOT_SERVED.test(all))
    return new UserError("forbidden", `The provider does not serve this account: ${said}`);
  if (
    status === 404 ||
    status === 405 ||
    (status >= 300 && status < 400) ||
    /model_not_found/.test(all)
  )
    return new UserError("not_found", `There is no such model at that address: ${said}`);
  // OpenAI answers 429 to a request larger than the account's whole allowance for a minute. No wait
  // helps.
  if (status === 413 || (status === 429 && /^Request too large/.test(said)))
    return new Rejected(`too large: ${said}`);
  if ([408, 409, 429].includes(status)) return new Transient(said, waitOf(report));

  const clientFault = status < 300 ? BAD_REQUEST.test(all) : status < 500;
  // Local servers report an overflow as their own fault, or inside the stream.
  const [cause] =
    CAUSES.slice(0, clientFault ? undefined : 2).find(([, wording]) => wording.test(all)) ?? [];
  if (cause || clientFault) return new Rejected(`${cause ?? "rejected"}: ${said}`);
  return new Transient(said, waitOf(report));
}

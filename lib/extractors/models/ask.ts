import {
  AISDKError,
  APICallError,
  InvalidArgumentError,
  InvalidResponseDataError,
  UnsupportedFunctionalityError,
  type LanguageModelV3CallOptions,
  type LanguageModelV3FinishReason,
  type LanguageModelV3Usage,
} from "@ai-sdk/provider";
import { isUserError, UserError } from "../../errors";
import { statedCost } from "../../formats/predictions/services/openai-chat";
import type { Tokens } from "../../formats/prices/tokens";
import type { Json } from "../../json/value";
import { neverArrived } from "../../sources/network";
import { Transient } from "../../sources/retry";
import { findJson } from "../answer";
import { classifyFault, quote, Rejected, type Report } from "../faults";
import { withoutKey } from "../redact";
import type { Model } from "./providers";

export interface Reply {
  text: string;
  /** Why the text is no whole answer, starting with the cause. */
  error?: string;
  tokens?: Tokens;
  /** Dollars, if the provider states them. */
  billedUsd?: number;
  /** As the provider names the model that answered. */
  model?: string;
  latencyMs: number;
  /** What the SDK left out of the request or changed in it. */
  warnings: string[];
}

export interface Listeners {
  onOpen?(): void;
  /** The request failed, but the provider may have worked on it, and will then bill it. */
  onUnmetered?(): void;
}

function tokensOf({ inputTokens, outputTokens, raw }: LanguageModelV3Usage): Tokens | undefined {
  // No prompt is free: a count of zero comes from a server that does not count.
  if (!inputTokens.total || outputTokens.total === undefined) return undefined;
  // Some compatible servers, such as xAI's, count reasoning in the total but not in the completion.
  const beyondInput =
    typeof raw?.total_tokens === "number" ? raw.total_tokens - inputTokens.total : 0;
  return {
    input: inputTokens.total,
    cached: inputTokens.cacheRead ?? 0,
    cache_write: inputTokens.cacheWrite ?? 0,
    output: Math.max(outputTokens.total, beyondInput),
    reasoning: outputTokens.reasoning ?? 0,
  };
}

function errorOf({ unified, raw }: LanguageModelV3FinishReason): string | undefined {
  const reason = raw ? ` (${raw})` : "";
  if (raw === "model_context_window_exceeded")
    return `context overflow: the answer filled the model's context${reason}`;
  if (unified === "length")
    return `cut off: the answer reached the limit on output tokens${reason}`;
  if (unified === "content-filter")
    return `refusal: the model or its filter declined to answer${reason}`;
  // Local servers have their own words for an ordinary end, such as "eos".
  if (unified === "stop" || /^(eos|end)/i.test(raw ?? "")) return undefined;
  return `cut off: the model stopped early${reason}`;
}

const lacksFinishReason = (error: unknown) =>
  InvalidResponseDataError.isInstance(error) && /without a finish reason/.test(error.message);

async function stream(
  { sdk, access }: Model,
  request: LanguageModelV3CallOptions,
  onOpen: () => void,
): Promise<Reply> {
  const started = performance.now();
  const reader = (await sdk.doStream(request)).stream.getReader();
  onOpen();
  const warnings: string[] = [];
  let text = "";
  let model: string | undefined;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const part = read.value;
    if (part.type === "text-delta") text += part.delta;
    else if (part.type === "response-metadata") model = part.modelId ?? model;
    else if (part.type === "error" && !lacksFinishReason(part.error)) throw part.error;
    else if (part.type === "stream-start") {
      for (const warning of part.warnings)
        warnings.push(
          warning.type === "other"
            ? warning.message
            : `${warning.feature}: ${warning.details ?? "ignored"}`,
        );
    } else if (part.type === "finish") {
      const { finishReason, usage } = part;
      const tokens = tokensOf(usage);
      const hasReason = finishReason.raw || !["other", "error"].includes(finishReason.unified);
      // Snowflake Cortex ends a whole answer with its usage, and gives no reason.
      if (!hasReason && !(tokens && findJson(text))) break;
      return {
        text: withoutKey(text, access),
        error: hasReason ? errorOf(finishReason) : undefined,
        tokens,
        billedUsd: statedCost(usage.raw as Json),
        model,
        latencyMs: Math.round(performance.now() - started),
        warnings,
      };
    }
  }
  throw new Transient("The connection closed before the answer ended.");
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

function faultOf(error: unknown, { access }: Model): Error {
  if (isUserError(error)) return error;
  const report = reportOf(error);
  const said = quote(report.message, access);
  if (InvalidArgumentError.isInstance(error)) {
    const detail = error.cause instanceof AISDKError ? quote(error.cause.message, access) : "";
    return new UserError("bad_input", `${said}. ${detail}`);
  }
  if (UnsupportedFunctionalityError.isInstance(error))
    return new Rejected(`${/schema/i.test(said) ? "schema rejected" : "rejected"}: ${said}`);
  return classifyFault(report, access);
}

/** A request that left, and got no answer at all, may still have been worked on. */
const wasLost = (error: unknown) =>
  APICallError.isInstance(error) && error.statusCode === undefined && !neverArrived(error);

/**
 * One attempt. It streams, because providers and proxies drop a connection that stays idle through
 * a long answer. Throws `UserError`, `Rejected` or `Transient`.
 */
export async function ask(
  model: Model,
  request: LanguageModelV3CallOptions,
  timeoutSeconds: number,
  { onOpen, onUnmetered }: Listeners = {},
): Promise<Reply> {
  let opened = false;
  const connection = new AbortController();
  const timer = setTimeout(() => connection.abort(), 1000 * timeoutSeconds);
  try {
    return await stream(model, { ...request, abortSignal: connection.signal }, () => {
      opened = true;
      onOpen?.();
    });
  } catch (error) {
    if (opened || connection.signal.aborted || wasLost(error)) onUnmetered?.();
    if (connection.signal.aborted)
      throw new Rejected(`timeout: no answer within ${timeoutSeconds} s`);
    // After a fault in a stream, the server may still be writing, and charging.
    connection.abort();
    throw faultOf(error, model);
  } finally {
    clearTimeout(timer);
  }
}

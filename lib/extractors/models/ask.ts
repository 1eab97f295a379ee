import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3Usage,
} from "@ai-sdk/provider";
import { Transient } from "../../sources/retry";
import type { Tokens } from "../extractor";
import { classifyFault, Rejected } from "./faults";
import type { Model } from "./providers";

export interface Reply {
  text: string;
  /** Why the text is no whole answer, starting with the cause. */
  error?: string;
  tokens?: Tokens;
  latencyMs: number;
  /** What the SDK left out of the request or changed in it. */
  warnings: string[];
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

async function stream(
  { sdk }: Model,
  request: LanguageModelV3CallOptions,
  onOpen: () => void,
): Promise<Reply> {
  const started = performance.now();
  const reader = (await sdk.doStream(request)).stream.getReader();
  onOpen();
  const warnings: string[] = [];
  let text = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const part = read.value;
    if (part.type === "text-delta") text += part.delta;
    else if (part.type === "error") throw part.error;
    else if (part.type === "stream-start") {
      for (const warning of part.warnings)
        warnings.push(
          warning.type === "other"
            ? warning.message
            : `${warning.feature}: ${warning.details ?? "ignored"}`,
        );
    } else if (
      part.type === "finish" &&
      (part.finishReason.unified !== "other" || part.finishReason.raw)
    ) {
      const latencyMs = Math.round(performance.now() - started);
      return {
        text,
        error: errorOf(part.finishReason),
        tokens: tokensOf(part.usage),
        latencyMs,
        warnings,
      };
    }
  }
  throw new Transient("The connection closed before the answer ended.");
}

/**
 * One attempt. It streams, because providers and proxies drop a connection that stays idle through
 * a long answer. Throws `UserError`, `Rejected` or `Transient`. `onUnmetered` hears how long a
 * request ran that the provider may have worked on, and will bill, but gave no count for.
 */
export async function ask(
  model: Model,
  request: LanguageModelV3CallOptions,
  timeoutSeconds: number,
  onUnmetered?: (seconds: number) => void,
): Promise<Reply> {
  const started = performance.now();
  let opened = false;
  const connection = new AbortController();
  const timer = setTimeout(() => connection.abort(), 1000 * timeoutSeconds);
  try {
    return await stream(
      model,
      { ...request, abortSignal: connection.signal },
      () => (opened = true),
    );
  } catch (error) {
    if (opened || connection.signal.aborted) onUnmetered?.((performance.now() - started) / 1000);
    if (connection.signal.aborted)
      throw new Rejected(`timeout: no answer within ${timeoutSeconds} s`);
    // After a fault in a stream, the server may still be writing, and charging.
    connection.abort();
    throw classifyFault(error, model.keySetting);
  } finally {
    clearTimeout(timer);
  }
}

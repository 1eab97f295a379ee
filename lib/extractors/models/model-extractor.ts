import { digestOf } from "../../formats/benchmark/read";
import { canonicalJson, type Json } from "../../json/value";
import { retrier, Transient } from "../../sources/retry";
import { readAnswer } from "../answer";
import type { Extraction, ExtractionTask, Extractor } from "../extractor";
import { ask } from "./ask";
import { costOf, type Prices } from "./cost";
import { openEnvelope } from "./envelope";
import { Rejected } from "./faults";
import { openModel } from "./providers";
import { buildRequest, type RequestOptions } from "./request";

export interface ModelOptions extends Partial<RequestOptions> {
  baseUrl?: string;
  prices?: Prices;
  timeoutSeconds: number;
  onNotice?(message: string): void;
}

/** What makes one run a different system from another, so that a file never mixes two. */
function variantOf({
  structured,
  input,
  citations,
  temperature,
  providerOptions,
}: RequestOptions): string {
  const parts = [
    structured ? "structured" : "prompted",
    input,
    citations && "citations",
    temperature !== undefined && `temperature ${temperature}`,
    providerOptions && `options ${digestOf([canonicalJson(providerOptions as Json)]).slice(0, 8)}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Sends each document to `PROVIDER:MODEL`. */
export async function modelExtractor(name: string, options: ModelOptions): Promise<Extractor> {
  const model = await openModel(name, options.baseUrl);
  const settings = {
    ...options,
    input: options.input ?? (model.provider === "compatible" ? "text" : "pdf"),
  };
  const retry = retrier(options.onNotice);
  const warned = new Set<string>();

  function warn(message: string) {
    if (!warned.has(message)) options.onNotice?.(message);
    warned.add(message);
  }

  async function extract(task: ExtractionTask, stop?: AbortSignal): Promise<Extraction> {
    const { request, enveloped, notice } = await buildRequest(task, model.provider, settings);
    if (notice) warn(notice);
    const reply = await retry(() => ask(model, request, options.timeoutSeconds), stop);
    reply.warnings.forEach(warn);
    const { text, error, tokens, latencyMs } = reply;
    const usage = { cost_usd: costOf(tokens, options.prices), latency_ms: latencyMs, tokens };
    if (error) return { ...usage, error, raw: text || undefined };
    const answer = readAnswer(text);
    return {
      ...usage,
      ...answer,
      ...(enveloped && answer.output !== undefined && openEnvelope(answer.output)),
    };
  }

  return {
    name: `${name} (${variantOf(settings)})`,
    description: "A model, given the document and the schema in one request",
    price: (tokens) => costOf(tokens, options.prices),
    extract: (task, stop) =>
      extract(task, stop).catch((error) => {
        if (error instanceof Rejected) return { error: error.message };
        if (error instanceof Transient)
          return { error: `unavailable: ${error.message}`, retryable: true };
        throw error;
      }),
  };
}

import { digestOf } from "../../formats/benchmark/read";
import { canonicalJson, type Json } from "../../json/value";
import { retrier, Transient } from "../../sources/retry";
import { readAnswer } from "../answer";
import type { Extraction, ExtractionTask, Extractor } from "../extractor";
import { ask, type Reply } from "./ask";
import { costOf, estimateTokens, type Prices } from "./cost";
import { whyNotSent } from "./document-part";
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
  confidence,
  temperature,
  providerOptions,
}: RequestOptions): string {
  const parts = [
    structured ? "structured" : "prompted",
    input,
    citations && "citations",
    confidence && "confidence",
    temperature !== undefined && `temperature ${temperature}`,
    providerOptions && `options ${digestOf([canonicalJson(providerOptions as Json)]).slice(0, 8)}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function failureOf(error: unknown): Extraction {
  if (error instanceof Rejected) return { error: error.message };
  if (error instanceof Transient)
    return { error: `unavailable: ${error.message}`, retryable: true };
  throw error;
}

function readReply({ text, error, tokens, latencyMs }: Reply, enveloped?: boolean): Extraction {
  const usage = { latency_ms: latencyMs, tokens };
  if (error) return { ...usage, error, raw: text || undefined };
  const answer = readAnswer(text);
  const opened = enveloped && answer.output !== undefined && openEnvelope(answer.output);
  return { ...usage, ...answer, ...opened };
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
    const { request, enveloped, unenforced } = await buildRequest(task, model, settings);
    if (unenforced) warn(`Structured output is not enforced where ${unenforced}.`);
    let unmetered: number | undefined;
    function onUnmetered(seconds: number) {
      const cost = costOf(estimateTokens(task, seconds, options.maxOutputTokens), options.prices);
      if (cost) unmetered = (unmetered ?? 0) + cost;
    }
    const attempt = () => ask(model, request, options.timeoutSeconds, onUnmetered);
    const extraction = await retry(attempt, stop).then((reply) => {
      reply.warnings.forEach(warn);
      return readReply(reply, enveloped);
    }, failureOf);
    const cost = costOf(extraction.tokens, options.prices);
    return { ...extraction, cost_usd: cost, unmetered_usd: unmetered, unenforced };
  }

  return {
    name: `${name} (${variantOf(settings)})`,
    description: "A model, given the document and the schema in one request",
    price: (tokens) => costOf(tokens, options.prices),
    passesOver: (extension) => whyNotSent(model.provider, extension, options.input),
    extract: (task, stop) => extract(task, stop).catch(failureOf),
  };
}

import { digestOf } from "../../digest";
import type { Prices } from "../../formats/prices/tokens";
import { canonicalJson, type Json, type JsonObject } from "../../json/value";
import { retrier } from "../../sources/retry";
import { recipientOf, type AccessOptions } from "../access";
import { readAnswer } from "../answer";
import type { Extraction, ExtractionTask, Extractor, TaskOutline, Turn } from "../extractor";
import { failureOf } from "../faults";
import { conversionNotes, fitTask } from "../fit-task";
import { onceEach } from "../once-each";
import { redact } from "../redact";
import { sizeOfOutline, Tariff } from "./cost";
import { filesTakenBy, whyNotSent } from "./document-part";
import { openEnvelope } from "./envelope";
import { readModelName } from "./name";
import { outputLimit } from "./output-limit";
import { askWithin, type PaidReply } from "./paid-request";
import { accessOf, openModel, PROVIDERS, resolveModel } from "./providers";
import { buildRequest, PROMPT, schemaFor, type RequestOptions } from "./request";

export interface ModelOptions extends Partial<RequestOptions>, AccessOptions {
  /** They overrule the list's. */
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

/** For the receipt. The provider's options are free text, and may hold a key. */
function describeSettings(settings: RequestOptions & AccessOptions): JsonObject {
  const { structured, input, citations, confidence, temperature, maxOutputTokens } = settings;
  const chosen = { structured, input, citations, confidence, temperature, maxOutputTokens };
  const all = { ...chosen, providerOptions: settings.providerOptions, prompt: PROMPT };
  return JSON.parse(redact(JSON.stringify(all), settings)) as JsonObject;
}

function costOfReply({ billedUsd, tokens }: PaidReply, tariff?: Tariff): Extraction {
  if (billedUsd !== undefined) return { cost_usd: billedUsd, cost_from: "bill" };
  return tokens && tariff ? { cost_usd: tariff.costOf(tokens), cost_from: "tokens" } : {};
}

function readReply(reply: PaidReply, enveloped?: boolean): Extraction {
  const { text, error, tokens, model, latencyMs, wasNarrowed } = reply;
  const usage = { latency_ms: latencyMs, tokens, model };
  const raw = text || undefined;
  if (wasNarrowed && error?.startsWith("cut off")) {
    const atCap = "cut off: the cap on cost left too few tokens for this answer";
    return { ...usage, error: atCap, retryable: true, raw };
  }
  if (error) return { ...usage, error, raw };
  const answer = readAnswer(text);
  const opened = enveloped && answer.output !== undefined && openEnvelope(answer.output);
  return { ...usage, ...answer, ...opened };
}

/** Sends each document to `PROVIDER:MODEL`. */
export async function modelExtractor(name: string, options: ModelOptions): Promise<Extractor> {
  const { provider: asNamed } = readModelName(name);
  const modelName = resolveModel(name, options);
  const settings = {
    ...options,
    input: options.input ?? (asNamed === "compatible" ? "text" : "pdf"),
  };
  const taken = filesTakenBy(modelName.provider);
  const tariff = Tariff.of(modelName, options.prices);
  const limit = await outputLimit(modelName, settings);
  const retry = retrier(options.onNotice);
  const sentSchemaOf = onceEach((schema) => schemaFor(schema, modelName, settings));
  const warned = new Set<string>();

  function warn(message: string) {
    if (!warned.has(message)) options.onNotice?.(message);
    warned.add(message);
  }

  async function preview(outline: TaskOutline) {
    const { schema, structure } = await sentSchemaOf(outline.schema);
    const notes = conversionNotes(outline.extension, taken);
    if (structure.unenforced)
      notes.push(`The schema is not enforced, since ${structure.unenforced}`);
    const size = sizeOfOutline({ ...outline, schema });
    const worst = tariff?.worstOf(size);
    return {
      request: { schema, instructions: outline.instructions, format: structure.schema },
      notes,
      likelyUsd: tariff?.likelyUsd(size),
      worstUsd: worst && worst.inputUsd + (limit.most * worst.prices.output) / 1e6,
    };
  }

  async function extract(original: ExtractionTask, turn: Turn): Promise<Extraction> {
    const { task, converted } = await fitTask(original, taken, options.files);
    // A PDF that was made of pictures has no text layer.
    const input = converted ? "pdf" : settings.input;
    const built = await buildRequest(task, modelName, { ...settings, input });
    const model = await openModel(name, options);
    const terms = { model, tariff, limit, timeoutSeconds: options.timeoutSeconds };
    const attempt = () => askWithin(turn, built.request, task, terms);
    const extraction = await retry(attempt, turn.stop, turn.onRetry).then((reply) => {
      reply.warnings.forEach(warn);
      return { ...readReply(reply, built.enveloped), ...costOfReply(reply, tariff) };
    }, failureOf);
    return {
      ...extraction,
      pages: task.pages ?? undefined,
      converted,
      unenforced: built.unenforced,
    };
  }

  return {
    name: `${name} (${variantOf(settings)})`,
    description: "A model, given the document and the schema in one request",
    provider: {
      recipient: recipientOf(PROVIDERS[asNamed].maker, PROVIDERS[asNamed], options),
      model: modelName.model,
      settings: describeSettings(settings),
      prices: tariff?.describe(),
    },
    price: (tokens) => tariff?.costOf(tokens),
    passesOver: (extension) => whyNotSent(modelName.provider, extension, options.input),
    preview,
    checkAccess: () => void accessOf(name, options),
    extract: (task, turn) => extract(task, turn).catch(failureOf),
  };
}

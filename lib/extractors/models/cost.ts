// What a request to a model is likely to cost, and the most that it can.
import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { TEXT_EXTENSIONS } from "../../formats/disk/file-kinds";
import { listedModel, PRICE_LIST, type ListedModel } from "../../formats/prices/list";
import { costOf, NO_TOKENS, type Prices, type Tokens } from "../../formats/prices/tokens";
import { stringifyJson, type JsonObject } from "../../json/value";
import type { TaskOutline } from "../extractor";
import { onceEach } from "../once-each";
import type { ModelName } from "./name";

// Round figures from what Claude, GPT and Gemini used on DocuBench's 50 documents.
const LIKELY = { inputAPage: 1500, bytesAToken: 3, output: 1200, outputAPage: 400 };
/** No provider states a limit. This is above any page of those documents. */
const MOST_TOKENS_A_PAGE = 15_000;
const MOST_TOKENS_OF_FRAMING = 1000;
const LARGEST_CONTEXT = 2_000_000;

/** How much a request holds. */
export interface Size {
  textBytes: number;
  /** Of a PDF or a picture. Null if they cannot be counted. */
  pages: number | null;
}

const bytesOf = onceEach((schema) => Buffer.byteLength(stringifyJson(schema)));

export function sizeOfOutline({
  extension,
  pages,
  bytes,
  schema,
  instructions,
}: TaskOutline): Size {
  const isText = TEXT_EXTENSIONS.includes(extension) && bytes !== undefined;
  const textBytes = bytesOf(schema) + Buffer.byteLength(instructions ?? "");
  return isText ? { textBytes: textBytes + bytes, pages: 0 } : { textBytes, pages: pages ?? 1 };
}

export function sizeOfRequest(request: LanguageModelV3CallOptions, task: TaskOutline): Size {
  const parts = request.prompt.flatMap<{ text?: string; type: string }>(({ content }) =>
    typeof content === "string" ? [{ type: "text", text: content }] : content,
  );
  const text = parts.map((part) => part.text ?? "").join("");
  const hasFile = parts.some(({ type }) => type === "file");
  const pages = task.extension === "pdf" ? (task.pages ?? null) : 1;
  return {
    textBytes: Buffer.byteLength(text + JSON.stringify(request.responseFormat ?? "")),
    pages: hasFile ? pages : 0,
  };
}

export const likelyOutputTokens = (pages: number | null | undefined) =>
  LIKELY.output + LIKELY.outputAPage * (pages || 1);

export class Tariff {
  /** The prices that were given, or else those of the list. Your own server has no list price. */
  static of({ provider, model }: ModelName, given?: Prices): Tariff | undefined {
    const listed = provider === "compatible" ? undefined : listedModel(model, provider);
    if (given) return new Tariff({ ...listed, pricesFor: () => given }, { source: "given" });
    const { name, version, date } = PRICE_LIST;
    return listed && new Tariff(listed, { source: `${name} ${version}`, date });
  }

  private constructor(
    private readonly model: ListedModel,
    private readonly origin: JsonObject,
  ) {}

  describe(): JsonObject {
    const prices = Object.entries(this.model.pricesFor(0)).filter(([, usd]) => usd !== undefined);
    return { ...this.origin, usdPerMillionTokens: Object.fromEntries(prices) };
  }

  costOf(tokens: Tokens): number {
    return costOf(tokens, this.model.pricesFor(tokens.input));
  }

  likelyUsd({ textBytes, pages }: Size): number {
    const input = textBytes / LIKELY.bytesAToken + (pages ?? 1) * LIKELY.inputAPage;
    return this.costOf({ ...NO_TOKENS, input, output: likelyOutputTokens(pages) });
  }

  /** The most that the input can cost, and the prices that would then hold. A token is a byte or more. */
  worstOf({ textBytes, pages }: Size): { inputUsd: number; prices: Prices } {
    const counted = MOST_TOKENS_OF_FRAMING + textBytes + (pages ?? Infinity) * MOST_TOKENS_A_PAGE;
    const tokens = Math.min(counted, this.model.contextWindow ?? LARGEST_CONTEXT);
    const prices = this.model.pricesFor(tokens);
    const dearest = Math.max(prices.input, prices.cacheWrite ?? 0, prices.cached ?? 0);
    return { inputUsd: (tokens * dearest) / 1e6, prices };
  }
}

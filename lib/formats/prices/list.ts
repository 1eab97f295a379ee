import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import type { Prices } from "./tokens";

/** The package does not state its own date, so this is the day on which that version came out. */
export const PRICE_LIST = { name: "@pydantic/genai-prices", version: "0.1.13", date: "2026-10-15" };

export interface ListedModel {
  /** Many models cost more a token once the input is long. */
  pricesFor(inputTokens: number): Prices;
  contextWindow?: number;
}

function rateAt(price: ModelPrice[string], inputTokens: number): number | undefined {
  if (typeof price !== "object") return price;
  return price.tiers.findLast(({ start }) => inputTokens > start)?.price ?? price.base;
}

/** A model's list prices on a day. Without a provider, its name decides whose it is. */
export function listedModel(model: string, providerId?: string, day = new Date()) {
  const found = calcPrice({}, model, { providerId, timestamp: day });
  if (!found) return undefined;
  const { input_mtok, output_mtok, cache_read_mtok, cache_write_mtok } = found.model_price;
  if (input_mtok === undefined || output_mtok === undefined) return undefined;
  return {
    contextWindow: found.model.context_window ?? undefined,
    pricesFor: (inputTokens) => ({
      input: rateAt(input_mtok, inputTokens)!,
      output: rateAt(output_mtok, inputTokens)!,
      cached: rateAt(cache_read_mtok, inputTokens),
      cacheWrite: rateAt(cache_write_mtok, inputTokens),
    }),
  } satisfies ListedModel as ListedModel;
}

import type { Tokens } from "../extractor";

/** Dollars per million tokens. Cached tokens cost the input price unless they have their own. */
export interface Prices {
  input: number;
  output: number;
  cached?: number;
  cacheWrite?: number;
}

/**
 * Unknown without both prices and a count. Reasoning is billed as output, and already counted in
 * it.
 */
export function costOf(tokens: Tokens | undefined, prices: Prices | undefined): number | undefined {
  if (!tokens || !prices) return undefined;
  const millionths =
    Math.max(0, tokens.input - tokens.cached - tokens.cache_write) * prices.input +
    tokens.cached * (prices.cached ?? prices.input) +
    tokens.cache_write * (prices.cacheWrite ?? prices.input) +
    tokens.output * prices.output;
  return millionths / 1e6;
}

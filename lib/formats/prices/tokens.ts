/**
 * As the provider counts them. `input` includes both kinds of cached token, and `output` includes
 * `reasoning`.
 */
export interface Tokens {
  input: number;
  cached: number;
  cache_write: number;
  output: number;
  reasoning: number;
}

export const NO_TOKENS: Tokens = { input: 0, cached: 0, cache_write: 0, output: 0, reasoning: 0 };

/** Dollars per million tokens. Cached tokens cost the input price unless they have their own. */
export interface Prices {
  input: number;
  output: number;
  cached?: number;
  cacheWrite?: number;
}

/** Reasoning is billed as output, and already counted in it. */
export function costOf(tokens: Tokens, prices: Prices): number {
  const millionths =
    Math.max(0, tokens.input - tokens.cached - tokens.cache_write) * prices.input +
    tokens.cached * (prices.cached ?? prices.input) +
    tokens.cache_write * (prices.cacheWrite ?? prices.input) +
    tokens.output * prices.output;
  return millionths / 1e6;
}

import { stringifyJson } from "../../json/value";
import type { ExtractionTask, Tokens } from "../extractor";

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

// Generous on purpose, since they guard a limit.
const TOKENS_PER_PAGE = 3000;
const CHARACTERS_PER_TOKEN = 3;
const OUTPUT_TOKENS_PER_SECOND = 200;
const MAX_OUTPUT_TOKENS = 128_000;

/** What a request may have used that ran for so long and reported nothing. */
export function estimateTokens(
  { pages, schema }: ExtractionTask,
  seconds: number,
  maxOutputTokens = MAX_OUTPUT_TOKENS,
): Tokens {
  const input =
    (pages || 1) * TOKENS_PER_PAGE + stringifyJson(schema).length / CHARACTERS_PER_TOKEN;
  const output = Math.min(maxOutputTokens, seconds * OUTPUT_TOKENS_PER_SECOND);
  return { input, cached: 0, cache_write: 0, output, reasoning: 0 };
}

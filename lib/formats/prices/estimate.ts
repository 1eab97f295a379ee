// What a document cost, worked out from the model and the tokens that its record or response states.
import { isObject, type Json, type JsonObject } from "../../json/value";
import { readNumber } from "../parsing/places";
import { listedModel, PRICE_LIST } from "./list";
import { costOf, NO_TOKENS, type Tokens } from "./tokens";

export interface Metered {
  model: string;
  provider?: string;
  tokens: Tokens;
}

const MODEL_KEYS = ["model", "model_name", "modelVersion", "model_version"];
const USAGE_KEYS = ["usage", "usageMetadata", "usage_metadata", "token_usage", "tokens"];

/** Each count under the names that OpenAI, Anthropic, Google, LangChain and `run` give it. */
const COUNTS = {
  input: "input input_tokens inputTokens prompt_tokens promptTokenCount prompt_token_count",
  output: `output output_tokens outputTokens completion_tokens candidatesTokenCount
    candidates_token_count`,
  thoughts: "thoughtsTokenCount thoughts_token_count",
  total: "total_tokens totalTokens totalTokenCount total_token_count",
  cached: `cached cached_tokens cache_read cache_read_input_tokens cachedContentTokenCount
    cached_content_token_count`,
  cacheWrite: "cache_write cache_write_tokens cache_creation cache_creation_input_tokens",
};
const DETAIL_KEYS = ["input_tokens_details", "prompt_tokens_details", "input_token_details"];

/** OpenAI, Anthropic and Google each charge half for a request in a batch. */
const BATCH_SHARE = 0.5;

function countIn(places: JsonObject[], kind: keyof typeof COUNTS): number | undefined {
  return COUNTS[kind]
    .split(/\s+/)
    .flatMap((key) => places.map((place) => readNumber(place[key]) ?? NaN))
    .find((count) => Number.isInteger(count) && count >= 0 && count < 1e10);
}

const objectsUnder = (holder: JsonObject, keys: string[]) =>
  keys.map((key) => holder[key]).filter(isObject);

function tokensIn(usage: JsonObject): Tokens | undefined {
  const places = [usage, ...objectsUnder(usage, DETAIL_KEYS)];
  const stated = countIn([usage], "input");
  const output = countIn([usage], "output");
  const thoughts = countIn([usage], "thoughts");
  if (stated === undefined || (output ?? thoughts) === undefined) return undefined;

  const cached = countIn(places, "cached") ?? 0;
  const cache_write = countIn(places, "cacheWrite") ?? 0;
  // Anthropic alone leaves cached tokens out of the input.
  const isAnthropics = "input_tokens" in usage && places.length === 1;
  const input = isAnthropics ? stated + cached + cache_write : stated;
  // No prompt is free: a count of zero comes from a server that does not count.
  if (!input) return undefined;
  // Some count reasoning only in the total.
  const beyondInput = (countIn([usage], "total") ?? 0) - input;
  const written = Math.max((output ?? 0) + (thoughts ?? 0), beyondInput);
  return { ...NO_TOKENS, input, cached, cache_write, output: written };
}

const isName = (value: Json | undefined): value is string =>
  typeof value === "string" && value.length > 0 && value.length <= 200;

/** The model and the tokens that a wrapper states, itself or in its `meta` or `metadata`. */
export function meteredIn(wrapper: JsonObject): Metered | undefined {
  const places = [wrapper, ...objectsUnder(wrapper, ["meta", "metadata"])];
  const nameUnder = (keys: string[]) =>
    places.flatMap((place) => keys.map((key) => place[key])).find(isName);
  // As `run` writes it, such as `openai:gpt-5`.
  const [, runProvider, runModel] = /^([a-z]+):(\S+)/.exec(nameUnder(["extractor"]) ?? "") ?? [];
  const model = runModel ?? nameUnder(MODEL_KEYS);
  if (!model) return undefined;
  const tokens = places
    .flatMap((place) => [...objectsUnder(place, USAGE_KEYS), place])
    .map(tokensIn)
    .find(Boolean);
  return tokens && { model, provider: runProvider ?? nameUnder(["provider"]), tokens };
}

/** At the prices of the list's own day, so that the same file always gives the same figure. */
export function estimateCost({ model, provider, tokens }: Metered, isBatch?: boolean) {
  // A tag such as `deepseek-r1:8b` names a copy on someone's own machine.
  if (!provider && model.includes(":")) return undefined;
  const day = new Date(`${PRICE_LIST.date}T12:00Z`);
  const listed = listedModel(model.replace(/^models\//, ""), provider, day);
  return listed && costOf(tokens, listed.pricesFor(tokens.input)) * (isBatch ? BATCH_SHARE : 1);
}

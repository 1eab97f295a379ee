import { isObject, type Json } from "../../../json/value";
import { readNumber } from "../../parsing/places";
import { objectAt, objectsAt, stated } from "../loose";
import { modelOutput, type Service } from "./service";

const STOPS = new Map<Json | undefined, string>([
  ["content_filter", "a content filter stopped it"],
  ["error", "the provider failed part-way"],
]);

/** The dollars that OpenRouter states. With the caller's own key, the provider bills apart. */
export function statedCost(usage: Json | undefined): number | undefined {
  const { cost, is_byok, cost_details } = objectAt(usage);
  const own = readNumber(cost);
  if (own === null || is_byok !== true) return own ?? undefined;
  const upstream = readNumber(objectAt(cost_details).upstream_inference_cost);
  return upstream === null ? undefined : own + upstream;
}

/** Many other makers and servers answer in this shape too. */
export const openAiChat: Service = {
  name: "OpenAI chat completion",
  recognises: ({ choices }) => Array.isArray(choices) && isObject(objectAt(choices[0]).message),
  read({ choices, usage }) {
    const { message, finish_reason: reason, error } = objectsAt(choices)[0]!;
    const { content, tool_calls, function_call, refusal } = objectAt(message);
    const calls = [function_call, ...objectsAt(tool_calls).map((call) => call.function)];
    const texts = Array.isArray(content) ? objectsAt(content).map(({ text }) => text) : [content];
    return {
      output: modelOutput(
        calls.map((call) => objectAt(call).arguments),
        texts,
      ),
      isCutOff: reason === "length",
      cost_usd: statedCost(usage),
      error: stated(error) ?? STOPS.get(reason) ?? stated(refusal),
    };
  },
};

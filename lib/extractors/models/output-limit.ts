import type { JSONObject } from "@ai-sdk/provider";
import { objectAt } from "../../formats/predictions/loose";
import type { Json } from "../../json/value";
import type { ModelName } from "./name";
import type { RequestOptions } from "./request";

const USUAL_MOST = 128_000;
/** The limits that models commonly have, to try in turn when a higher one is refused. */
const LOWER_LIMITS = [65_536, 32_768, 16_384, 8192, 4096, 2048];
const ABOUT_THE_LIMIT =
  /max_?(output_?|completion_?)?tokens|(output|completion) tokens|in the (output|completion)|Request too large|can only afford/i;

export interface OutputLimit {
  /** The most tokens that an answer can have, thoughts included. */
  most: number;
  /** Whether that holds without being asked for. A server of unknown make has no known limit. */
  isInForce: boolean;
  /** What the SDK adds to the limit that it is given. */
  added: number;
}

async function ownLimit({ provider, model }: ModelName): Promise<number | undefined> {
  if (provider === "google") return 65_536;
  if (provider === "openai") return model.startsWith("gpt-5-pro") ? 272_000 : USUAL_MOST;
  if (provider !== "anthropic") return undefined;
  const { getModelCapabilities } = await import("@ai-sdk/anthropic/internal");
  return getModelCapabilities(model).maxOutputTokens;
}

function thinkingBudget(options: JSONObject | undefined): number {
  const { type, budgetTokens = 1024 } = objectAt(options?.thinking as Json);
  return type === "enabled" ? Number(budgetTokens) || 0 : 0;
}

export async function outputLimit(name: ModelName, options: RequestOptions): Promise<OutputLimit> {
  const added = name.provider === "anthropic" ? thinkingBudget(options.providerOptions) : 0;
  const most = options.maxOutputTokens ?? (await ownLimit(name));
  return { most: (most ?? USUAL_MOST) + added, isInForce: most !== undefined, added };
}

/** The next limit to try, if a refusal is about the one that was sent. */
export function lowerLimit(sent: number, refusal: string): number | undefined {
  return ABOUT_THE_LIMIT.test(refusal) ? LOWER_LIMITS.find((each) => each < sent) : undefined;
}

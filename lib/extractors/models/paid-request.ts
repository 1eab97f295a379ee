import type { JSONObject, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { messageOf } from "../../errors";
import type { Prices } from "../../formats/prices/tokens";
import type { TaskOutline, Turn } from "../extractor";
import { ask, type Reply } from "./ask";
import { likelyOutputTokens, sizeOfRequest, type Tariff } from "./cost";
import { lowerLimit, type OutputLimit } from "./output-limit";
import type { Model } from "./providers";

/** With room for less than this many likely answers, money would mostly buy one that is cut off. */
const LEAST_ROOM = 2;

export interface Terms {
  model: Model;
  tariff: Tariff | undefined;
  limit: OutputLimit;
  timeoutSeconds: number;
}

export interface PaidReply extends Reply {
  /** The cap left less room for the answer than the model has. */
  wasNarrowed: boolean;
}

/** OpenRouter may otherwise pick a provider that charges more than was set aside. */
function withPriceCeiling(request: LanguageModelV3CallOptions, prices: Prices) {
  const own = request.providerOptions?.openrouter;
  if (!own) return request;
  const max_price = { prompt: prices.input, completion: prices.output };
  const provider = { max_price, ...(own.provider as JSONObject) };
  return { ...request, providerOptions: { openrouter: { ...own, provider } } };
}

/**
 * One attempt, whose worst cost is set aside first. When the cap leaves less than that, the answer
 * is held to as many tokens as are left to pay for.
 */
export async function askWithin(
  turn: Turn,
  request: LanguageModelV3CallOptions,
  task: TaskOutline,
  { model, tariff, limit, timeoutSeconds }: Terms,
): Promise<PaidReply> {
  const { inputUsd = 0, prices } = tariff?.worstOf(sizeOfRequest(request, task)) ?? {};
  const usdAToken = (prices?.output ?? 0) / 1e6;
  const least = Math.min(limit.most, limit.added + LEAST_ROOM * likelyOutputTokens(task.pages));
  const worstUsd = inputUsd + limit.most * usdAToken;
  const grantedUsd = await turn.reserve(worstUsd, inputUsd + least * usdAToken);

  const isNarrowed = grantedUsd < worstUsd && usdAToken > 0;
  const room = isNarrowed ? Math.floor((grantedUsd - inputUsd) / usdAToken) : limit.most;
  const needsLimit = isNarrowed || (turn.isCapped && usdAToken > 0 && !limit.isInForce);
  const capped = turn.isCapped && prices ? withPriceCeiling(request, prices) : request;
  const first = needsLimit ? room - limit.added : undefined;

  for (let ours = first; ;) {
    let isUnmetered = false;
    try {
      const maxOutputTokens = ours ?? request.maxOutputTokens;
      const reply = await ask(model, { ...capped, maxOutputTokens }, timeoutSeconds, {
        onOpen: turn.onAccepted,
        onUnmetered: () => (isUnmetered = true),
      });
      return { ...reply, wasNarrowed: isNarrowed && ours === first };
    } catch (error) {
      // A limit of our own making may be above the model's, and a refusal costs nothing.
      ours = ours && !isUnmetered ? lowerLimit(ours, messageOf(error)) : undefined;
      if (ours) continue;
      await (isUnmetered ? turn.forfeit() : turn.release());
      throw error;
    }
  }
}

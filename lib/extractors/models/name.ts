import { UserError } from "../../errors";

export const PROVIDER_NAMES = [
  "openai",
  "anthropic",
  "google",
  "compatible",
  "openrouter",
] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

export interface ModelName {
  provider: ProviderName;
  model: string;
}

/** Reads `PROVIDER:MODEL`. A model's name may itself hold colons, as Ollama's do. */
export function readModelName(name: string): ModelName {
  const provider = PROVIDER_NAMES.find((each) => name.startsWith(`${each}:`));
  const model = name.slice(name.indexOf(":") + 1);
  if (provider && /^[^\s|]+$/.test(model)) return { provider, model };
  throw new UserError(
    "bad_request",
    `"${name}" names no model. Write PROVIDER:MODEL, where PROVIDER is one of ${PROVIDER_NAMES.join(", ")}.`,
  );
}

import type { LanguageModelV3 } from "@ai-sdk/provider";
import { send } from "../../sources/network";
import {
  addressOf,
  findAccess,
  type Access,
  type AccessOptions,
  type AccessSettings,
} from "../access";
import { readModelName, type ModelName, type ProviderName } from "./name";

interface Connection {
  apiKey?: string;
  baseURL: string;
  fetch: typeof fetch;
}

interface Provider extends AccessSettings {
  maker: string;
  open(model: string, connection: Connection): Promise<LanguageModelV3>;
}

const chatCompletions =
  (name: ProviderName): Provider["open"] =>
  async (model, connection) =>
    (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
      ...connection,
      name,
      includeUsage: true,
      supportsStructuredOutputs: true,
    })(model);

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    maker: "OpenAI",
    keySettings: ["OPENAI_API_KEY"],
    urlSetting: "OPENAI_BASE_URL",
    defaultUrl: "https://api.openai.com/v1",
    open: async (model, connection) =>
      (await import("@ai-sdk/openai")).createOpenAI(connection).responses(model),
  },
  anthropic: {
    maker: "Anthropic",
    keySettings: ["ANTHROPIC_API_KEY"],
    urlSetting: "ANTHROPIC_BASE_URL",
    defaultUrl: "https://api.anthropic.com/v1",
    open: async (model, connection) =>
      (await import("@ai-sdk/anthropic")).createAnthropic(connection)(model),
  },
  google: {
    maker: "Google",
    keySettings: ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    urlSetting: "GEMINI_BASE_URL",
    defaultUrl: "https://generativelanguage.googleapis.com/v1beta",
    open: async (model, connection) =>
      (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(model),
  },
  compatible: {
    maker: "your own server",
    keySettings: ["OPENAI_COMPATIBLE_API_KEY"],
    urlSetting: "OPENAI_COMPATIBLE_BASE_URL",
    open: chatCompletions("compatible"),
  },
  openrouter: {
    maker: "OpenRouter and the provider that it picks",
    keySettings: ["OPENROUTER_API_KEY"],
    urlSetting: "OPENROUTER_BASE_URL",
    defaultUrl: "https://openrouter.ai/api/v1",
    open: chatCompletions("openrouter"),
  },
};

/** `compatible` at OpenRouter's address is treated as OpenRouter, but keeps its own key. */
export function resolveModel(name: string, options: AccessOptions): ModelName {
  const { provider, model } = readModelName(name);
  const address = provider === "compatible" && addressOf(PROVIDERS.compatible, options);
  return { provider: address === PROVIDERS.openrouter.defaultUrl ? "openrouter" : provider, model };
}

export const accessOf = (name: string, options: AccessOptions) =>
  findAccess(name, PROVIDERS[readModelName(name).provider], options);

export interface Model {
  access: Access;
  sdk: LanguageModelV3;
}

/** Finds the key and address of `PROVIDER:MODEL`. It sends nothing. */
export async function openModel(name: string, options: AccessOptions = {}): Promise<Model> {
  const access = accessOf(name, options);
  const { provider, model } = resolveModel(name, options);
  const connection = { apiKey: access.key, baseURL: access.url, fetch: send };
  return { access, sdk: await PROVIDERS[provider].open(model, connection) };
}

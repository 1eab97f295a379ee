import type { LanguageModelV3 } from "@ai-sdk/provider";
import { Agent, fetch as undiciFetch } from "undici";
import { UserError } from "../../errors";
import { setting } from "../../settings";
import { readModelName, type ProviderName } from "./name";

interface Connection {
  apiKey?: string;
  baseURL?: string;
  fetch: typeof fetch;
}

interface Provider {
  /** The first that is set is used. */
  keySettings: string[];
  urlSetting: string;
  /** Added to an address that has no path. */
  versionPath: string;
  /** It has no default address, and may need no key. */
  selfHosted?: true;
  open(model: string, connection: Connection): Promise<LanguageModelV3>;
}

const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    keySettings: ["OPENAI_API_KEY"],
    urlSetting: "OPENAI_BASE_URL",
    versionPath: "/v1",
    open: async (model, connection) =>
      (await import("@ai-sdk/openai")).createOpenAI(connection).responses(model),
  },
  anthropic: {
    keySettings: ["ANTHROPIC_API_KEY"],
    urlSetting: "ANTHROPIC_BASE_URL",
    versionPath: "/v1",
    open: async (model, connection) =>
      (await import("@ai-sdk/anthropic")).createAnthropic(connection)(model),
  },
  google: {
    keySettings: ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    urlSetting: "GEMINI_BASE_URL",
    versionPath: "/v1beta",
    open: async (model, connection) =>
      (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(model),
  },
  compatible: {
    keySettings: ["OPENAI_COMPATIBLE_API_KEY"],
    urlSetting: "OPENAI_COMPATIBLE_BASE_URL",
    versionPath: "/v1",
    selfHosted: true,
    open: async (model, connection) =>
      (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
        ...connection,
        name: "compatible",
        baseURL: connection.baseURL!,
        includeUsage: true,
        supportsStructuredOutputs: true,
      })(model),
  },
};

// Node's own fetch gives up after five silent minutes, and a reasoning model can think for longer.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
// A redirect would carry Anthropic's and Google's key headers to the other host.
const patientFetch = ((url: string, init: object) =>
  undiciFetch(url, { ...init, dispatcher, redirect: "manual" })) as unknown as typeof fetch;

function readAddress(address: string, { urlSetting, versionPath }: Provider): string {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new UserError(
      "bad_input",
      `${urlSetting} or --base-url must be an http or https address with no password, such as http://127.0.0.1:8000/v1.`,
    );
  return url.pathname === "/" ? url.origin + versionPath : url.href;
}

export interface Model {
  provider: ProviderName;
  /** The setting to name when the key is refused. */
  keySetting: string;
  sdk: LanguageModelV3;
}

/** Finds the key and address of `PROVIDER:MODEL` in the environment. It sends nothing. */
export async function openModel(name: string, baseUrl?: string): Promise<Model> {
  const { provider, model } = readModelName(name);
  const { keySettings, urlSetting, selfHosted, open } = PROVIDERS[provider];
  const keySetting = keySettings.find(setting) ?? keySettings[0]!;
  const apiKey = setting(keySetting);
  const address = baseUrl ?? setting(urlSetting);
  if (selfHosted ? !address : !apiKey)
    throw new UserError(
      "bad_input",
      `Set ${selfHosted ? urlSetting : keySetting} in the environment to use ${name}.`,
    );
  if (apiKey && /[^!-~]/.test(apiKey))
    throw new UserError(
      "bad_input",
      `${keySetting} holds a space or a character that no key has. Copy it again.`,
    );
  const baseURL = address ? readAddress(address, PROVIDERS[provider]) : undefined;
  return { provider, keySetting, sdk: await open(model, { apiKey, baseURL, fetch: patientFetch }) };
}

// A task, so that the site's bundles hold no provider's SDK.
import { findProvider } from "@pydantic/genai-prices";
import { addressOf, type AccessSettings } from "../../extractors/access";
import { PROVIDER_NAMES, type ProviderName } from "../../extractors/models/name";
import { PROVIDERS } from "../../extractors/models/providers";
import { SERVICES } from "../../extractors/services";
import { listedModel, PRICE_LIST } from "../../formats/prices/list";

export interface Provider {
  id: string;
  /** Whose key it takes. */
  name: string;
  /** Who receives the documents, in words. */
  recipient: string;
  kind: "model" | "service";
  keySettings: string[];
  /** The operator's own server may need none. */
  needsKey: boolean;
  gives: ("citations" | "confidence")[];
}

export interface Offer {
  extractor: string;
  title: string;
  /** Shown before any search. */
  isFeatured: boolean;
}

const FEATURED_MODELS = [
  "openai:gpt-5.5",
  "anthropic:claude-sonnet-5-5",
  "google:gemini-3.5-flash",
];

const KEY_HOLDERS: Partial<Record<ProviderName, string>> = {
  openrouter: "OpenRouter",
  compatible: "This site's model server",
};

/** The price list also has models that read no document, and others' that only Vertex AI serves. */
const READERS: Partial<Record<ProviderName, RegExp>> = {
  openai: /^(gpt-(4\.1|4o|[5-9])|o[1-9])/,
  anthropic: /^claude-[a-z]+-\d/,
  google: /^gemini-(2\.5|[3-9])/,
  openrouter: /\//,
};
const OTHER_WORK = /audio|image|tts|live|realtime|transcribe|search|codex|embed|guard|\.ft-|:/;

function recipientOf(maker: string, settings: AccessSettings): string | undefined {
  const address = addressOf(settings, {});
  if (!address) return undefined;
  return address === settings.defaultUrl ? maker : `${maker} (at ${new URL(address).host})`;
}

function modelsOf(provider: ProviderName): Offer[] {
  const readers = READERS[provider];
  const models = (readers && findProvider({ providerId: provider })?.models) ?? [];
  return models
    .filter(({ id, deprecated }) => readers!.test(id) && !OTHER_WORK.test(id) && !deprecated)
    .filter(({ id }) => listedModel(id, provider))
    .sort((a, b) => b.id.localeCompare(a.id, "en", { numeric: true }))
    .map(({ id, name }) => ({
      extractor: `${provider}:${id}`,
      title: provider === "openrouter" ? id : (name?.replace(/^gpt /, "GPT-") ?? id),
      isFeatured: FEATURED_MODELS.includes(`${provider}:${id}`),
    }));
}

const inWords = (tier: string) =>
  tier.replaceAll("_", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

/** What can be run. A provider with no address is left out. */
export function listCatalog() {
  const providers: Provider[] = [];
  const offers: Offer[] = [];
  for (const id of PROVIDER_NAMES) {
    const { maker, keySettings, defaultUrl } = PROVIDERS[id];
    const recipient = recipientOf(defaultUrl ? maker : "this site's model server", PROVIDERS[id]);
    if (!recipient) continue;
    const name = KEY_HOLDERS[id] ?? maker;
    const gives: Provider["gives"] = ["citations", "confidence"];
    const needsKey = !!defaultUrl;
    providers.push({ id, name, recipient, kind: "model", keySettings, needsKey, gives });
    offers.push(...modelsOf(id));
  }
  for (const [id, service] of SERVICES) {
    const { title, maker: name, keySettings, gives } = service;
    const recipient = recipientOf(name, service)!;
    providers.push({ id, name, recipient, kind: "service", keySettings, needsKey: true, gives });
    const tiers = Object.keys(service.tiers);
    offers.push(
      ...tiers.map((tier, at) => ({
        extractor: `${id}:${tier}`,
        title: tiers.length > 1 ? `${title} ${inWords(tier)}` : title,
        isFeatured: at === 0,
      })),
    );
  }
  return { providers, offers, pricesDate: PRICE_LIST.date };
}

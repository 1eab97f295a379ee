import { cacheOf } from "../runtime/cache";
import { listed } from "../display";
import { UserError } from "../errors";
import { runTask } from "./run-task";
import { providerOf, type Setup } from "./setup";
import type { listCatalog, Offer } from "./tasks/catalog";

export type { Offer, Provider } from "./tasks/catalog";

export type Catalog = ReturnType<typeof listCatalog>;

const cached = cacheOf<Catalog>("extractors", 1);

/** It follows from the settings and the release alone. */
export const readCatalog = () =>
  cached([], () => runTask("listCatalog", undefined, { lane: "pages" }));

const ONLY_FOR = {
  model: ["inputPrice", "outputPrice", "structured", "temperature"],
  service: ["pagePrice"],
} as const;

/** A setup's provider, and the setup with a service's tier spelt out. */
export function resolveSetup<T extends Setup>({ providers, offers }: Catalog, setup: T) {
  const provider = providers.find(({ id }) => id === providerOf(setup.extractor));
  if (!provider) {
    const names = providers.map(({ id, kind }) => (kind === "model" ? `${id}:MODEL` : id));
    throw new UserError("bad_request", `extractor: must be ${listed(names, "or")}`);
  }
  const other = provider.kind === "model" ? "service" : "model";
  const misplaced = ONLY_FOR[other].find((key) => (setup[key] ?? false) !== false);
  if (misplaced) throw new UserError("bad_request", `${misplaced}: is only for a ${other}`);
  if ((setup.inputPrice === undefined) !== (setup.outputPrice === undefined))
    throw new UserError(
      "bad_request",
      `Give ${setup.system} both an input price and an output price, or neither.`,
    );
  const needsTier = provider.kind === "service" && setup.extractor === provider.id;
  const first = (offer: Offer) => providerOf(offer.extractor) === provider.id;
  const extractor = needsTier ? offers.find(first)!.extractor : setup.extractor;
  return { provider, setup: { ...setup, extractor } };
}

/** The offers that have every word of a search, or the featured ones if it has none. */
export function searchOffers({ providers, offers }: Catalog, search: string): Offer[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return offers.filter(({ isFeatured }) => isFeatured);
  const names = new Map(providers.map(({ id, name }) => [id, name]));
  const found = offers.filter(({ extractor, title }) => {
    const text = `${extractor} ${title} ${names.get(providerOf(extractor))}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  // A router has hundreds of models, which would bury the makers' own.
  const isRouted = ({ extractor }: Offer) => Number(providerOf(extractor) === "openrouter");
  return found.sort((a, b) => isRouted(a) - isRouted(b));
}

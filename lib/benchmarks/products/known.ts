// The products of the bundled tables. Release dates and open weights are the underlying model's,
// mostly from models.dev (MIT). The other facts come from the tables and their runners.
import { slugOf } from "../../formats/names/system-names";
import type { System } from "../../store/generated/client";
import KNOWN from "./known.json";

/** What is known of a product. An empty text is unknown. */
export interface Facts {
  name: string;
  maker: string;
  link: string;
  /** A category, as `kindOf` reads it. */
  kind: string;
  model: string;
  openWeights: boolean | null;
  /** The model's, as YYYY-MM-DD. */
  releaseDate: string;
}

interface Configuration {
  /** How each board's table spells it. */
  names: Partial<Record<string, string>>;
  pipeline?: string;
  settings?: string;
}

export interface KnownProduct extends Facts {
  id: string;
  modelMaker: string;
  /** Where its facts or its grouping are in doubt. */
  note: string;
  configurations: Configuration[];
}

export const KNOWN_PRODUCTS: KnownProduct[] = KNOWN.map((product) => ({
  id: slugOf(product.name),
  maker: "",
  link: "",
  model: "",
  modelMaker: "",
  openWeights: null,
  releaseDate: "",
  note: "",
  ...product,
}));

const byId = new Map<string, KnownProduct>();
const byPipeline = new Map<string, KnownProduct>();
const bySpelling = new Map<string, KnownProduct>();
const settings = new Map<string, string>();

/** Only letters and digits, so that "GPT 5.5" is "GPT-5.5". */
const spellingOf = (name: string) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.]|\p{Default_Ignorable_Code_Point}/gu, "");

for (const product of KNOWN_PRODUCTS) {
  byId.set(product.id, product);
  bySpelling.set(spellingOf(product.name), product);
  for (const configuration of product.configurations) {
    if (configuration.pipeline) byPipeline.set(configuration.pipeline, product);
    for (const [board, name] of Object.entries(configuration.names)) {
      bySpelling.set(spellingOf(name!), product);
      settings.set(`${board} ${name}`, configuration.settings ?? "");
    }
  }
}

export const knownProduct = (id: string) => byId.get(id);

/** The product that a name would be taken for. */
export const knownByName = (name: string) => bySpelling.get(spellingOf(name));

/** An account chooses its system's name, so that name proves nothing. */
export function knownProductOf({ ownerId, pipeline, name }: System): KnownProduct | undefined {
  if (ownerId) return undefined;
  return byPipeline.get(pipeline ?? "") ?? knownByName(name);
}

/** How a row of a bundled table was set up, where its publisher says. */
export const settingsOf = (board: string, name: string) => settings.get(`${board} ${name}`) ?? "";

// A system is one configuration, and a product is a group of them. Which product a system belongs
// to is worked out as it is read: the bundled facts, under an admin's edits. So a new release's
// facts need no migration, and cannot overwrite an edit.
import { slugOf } from "../../formats/names/system-names";
import { db, type Transaction } from "../../store/client";
import type { Product as Stored, System } from "../../store/generated/client";
import { knownProduct, knownProductOf, type Facts } from "./known";

export interface Product extends Facts {
  id: string;
  /** Its facts are only what an account says of its own system. */
  isClaimed: boolean;
  /** Its maker, if an admin has recorded one. That stands for what tables and runs state. */
  recordedMaker?: string;
}

export type ProductOf = (system: System) => Product;

export const FACT_NAMES = [
  "name",
  "maker",
  "link",
  "kind",
  "model",
  "openWeights",
  "releaseDate",
] as const satisfies (keyof Facts)[];

export const factsOf = (source: Facts) =>
  Object.fromEntries(FACT_NAMES.map((name) => [name, source[name]])) as unknown as Facts;

/** What a system's own profile says. */
function ownFacts({ name, organisation, link, kind, openWeights }: System): Facts {
  return { name, maker: organisation, link, kind, model: "", openWeights, releaseDate: "" };
}

function editedFacts(stored: Stored | undefined): Partial<Facts> {
  const names = FACT_NAMES.filter((name) => stored?.edited.includes(name));
  return Object.fromEntries(names.map((name) => [name, stored![name]]));
}

/** A system that is in no group is a product of its own, with the system's id. */
export async function loadProducts(tx: Transaction = db()): Promise<ProductOf> {
  const rows = await tx.product.findMany();
  const stored = new Map(rows.map((row) => [row.id, row]));
  return (system) => {
    const id = system.productId ?? knownProductOf(system)?.id;
    if (!id) return { id: system.id, ...ownFacts(system), isClaimed: !!system.ownerId };
    const facts = factsOf(knownProduct(id) ?? stored.get(id) ?? ownFacts(system));
    const edited = editedFacts(stored.get(id));
    return { id, ...facts, ...edited, isClaimed: false, recordedMaker: edited.maker };
  };
}

const companyOf = (name: string) =>
  slugOf(name)
    .replace(/(-(inc|llc|ltd|gmbh|ai))+$/, "")
    .replaceAll("-", "");

/** Whether a product's maker publishes the benchmark. */
export const isOwnTest = ({ maker }: Pick<Facts, "maker">, publisher: string) =>
  !!companyOf(maker) && companyOf(maker) === companyOf(publisher);

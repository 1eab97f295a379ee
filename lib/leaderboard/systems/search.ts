import { z } from "zod";
import { listProducts, type Group } from "../../benchmarks/products/find";
import { knownProduct } from "../../benchmarks/products/known";
import { flag } from "../../input";
import { KIND_NAMES } from "../rankings/kinds";
import { pagingSchema } from "../scores/query";
import { kindOfProduct } from "./describe";

const productFilterSchema = z.object({
  q: z.string().max(100).default("").describe("Words of a name, a maker or a model."),
  kind: z.enum(KIND_NAMES).optional(),
  open: flag.optional().describe("Only those whose model has open weights."),
});

export type ProductFilter = z.output<typeof productFilterSchema>;

export const searchQuerySchema = productFilterSchema.extend(pagingSchema(100).shape);

/** Without spaces and marks, so that "gpt5.5" finds "GPT-5.5". */
const lettersOf = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function namesOf({ id, name, maker, model, systems }: Group): string[] {
  const known = knownProduct(id);
  const spellings = known?.configurations.flatMap(({ names }) => Object.values(names)) ?? [];
  const own = systems.map((system) => system.name);
  return [name, maker, model, known?.modelMaker, ...spellings, ...own].map((each) => each ?? "");
}

export function fitsFilter(product: Group, { q, kind, open }: ProductFilter): boolean {
  if (kind && kind !== "open" && kindOfProduct(product) !== kind) return false;
  if ((open || kind === "open") && !product.openWeights) return false;
  const text = q && namesOf(product).map(lettersOf).join(" ");
  return q.split(/\s+/).every((word) => text.includes(lettersOf(word)));
}

/** A page of the public products, by name. */
export async function searchProducts(query: z.output<typeof searchQuerySchema>) {
  const all = await listProducts();
  const found = all.filter((product) => fitsFilter(product, query));
  const products = found.slice(query.offset, query.offset + query.limit);
  return { all, products, total: found.length };
}

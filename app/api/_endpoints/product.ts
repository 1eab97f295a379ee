import { z } from "zod";
import type { Group } from "@/lib/benchmarks/products/find";
import { KIND_NAMES } from "@/lib/leaderboard/rankings/kinds";
import { kindOfProduct } from "@/lib/leaderboard/systems/describe";

export const product = z.object({
  slug: z.string(),
  name: z.string(),
  maker: z.string().nullable(),
  link: z.string().nullable(),
  kind: z.enum(KIND_NAMES),
  model: z.string().nullable().describe("The underlying model."),
  openWeights: z.boolean().nullable(),
  releaseDate: z.string().nullable().describe("The model's."),
  selfDescribed: z.boolean().describe("These facts are only what its owner says."),
});

export function productAnswer(group: Group): z.input<typeof product> {
  return {
    slug: group.slug,
    name: group.title,
    maker: group.maker || null,
    link: group.link || null,
    kind: kindOfProduct(group),
    model: group.model || null,
    openWeights: group.openWeights,
    releaseDate: group.releaseDate || null,
    selfDescribed: group.isClaimed,
  };
}

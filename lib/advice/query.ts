import { z } from "zod";
import { optionalNumber } from "../input";
import { KIND_NAMES } from "../leaderboard/rankings/kinds";
import { amountParam, mixParam, sliceQuerySchema } from "../leaderboard/scores/query";
import { REVIEW_UNITS } from "./ladder";

/** A field that is left empty takes its usual value. */
const usually = (usual: number, schema: z.ZodNumber) =>
  optionalNumber(schema)
    .default(null)
    .transform((value) => value ?? usual);

const target = z
  .number()
  .refine(
    (value) => (value >= 0.5 && value <= 1) || (value >= 50 && value <= 100),
    "must be from 50 to 100 percent, or a fraction from 0.5 to 1",
  );

/** All that the advice takes. Every part has a default, so a bare link is already answered. */
export const choiceQuerySchema = sliceQuerySchema.extend({
  mix: mixParam,
  kind: z.enum(KIND_NAMES).optional().describe("Only systems of this kind."),
  category: z.string().max(100).default(""),
  volume: usually(10_000, z.number().min(0).max(1e12)).describe(
    "Pages a month. 10,000 by default.",
  ),
  target: usually(0.95, target)
    .transform((value) => (value > 1 ? value / 100 : value))
    .describe("The accuracy wanted of what passes unreviewed, as 0.99 or 99. 95% by default."),
  review: z.enum(REVIEW_UNITS).default("value").describe("What a person checks."),
  valueCost: usually(0.05, z.number().min(0).max(1e6)).describe(
    "Dollars to review a value. 0.05 by default.",
  ),
  documentCost: usually(2, z.number().min(0).max(1e6)).describe(
    "Dollars to review a document. 2 by default.",
  ),
  budget: amountParam.describe("Dollars a month, for extraction and review together."),
  pagesPerDocument: optionalNumber(z.number().min(1).max(1e6))
    .default(null)
    .describe(
      "Where the benchmark does not tell. By default 25 for medium documents, 100 for long ones, and else 3.",
    ),
  valuesPerPage: usually(25, z.number().min(0).max(1e6)).describe(
    "Where the benchmark does not tell. 25 by default.",
  ),
});

export type ChoiceQuery = z.output<typeof choiceQuerySchema>;

const NEEDS = [
  "volume",
  "target",
  "review",
  "valueCost",
  "documentCost",
  "budget",
  "pagesPerDocument",
  "valuesPerPage",
] as const;

/** What a buyer has typed, which the board's other tabs carry along. */
export const needsIn = <T>(search: Record<string, T>) =>
  Object.fromEntries(NEEDS.map((name) => [name, search[name]]));

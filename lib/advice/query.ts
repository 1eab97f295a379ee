import { z } from "zod";
import { flag, optionalNumber } from "../input";
import { KIND_NAMES } from "../leaderboard/rankings/kinds";
import { amountParam, mixParam, sliceQuerySchema } from "../leaderboard/scores/query";
import { REVIEW_UNITS } from "./ladder";

export const USUAL = {
  volume: 10_000,
  target: 0.95,
  valueCost: 0.05,
  documentCost: 2,
  valuesPerPage: 25,
};

const upTo = (most: number, least = 0) =>
  optionalNumber(z.number().min(least).max(most)).default(null);

const target = z
  .number()
  .refine(
    (value) => (value >= 0.5 && value <= 1) || (value >= 50 && value <= 100),
    "must be from 50 to 100 percent, or a fraction from 0.5 to 1",
  );

/** What a buyer types. Each may be left out, so a bare link is already answered. */
const NEEDS = {
  volume: upTo(1e12).describe("Pages a month. 10,000 by default."),
  documentsPerMonth: upTo(1e9).describe("In place of `volume`."),
  minutes: upTo(1e6).describe("How long a document takes by hand today."),
  wage: upTo(1e6).describe("Dollars for an hour of that work."),
  errorCost: upTo(1e9).describe("Dollars lost for each wrong or missing value that gets through."),
  target: optionalNumber(target)
    .default(null)
    .transform((value) => (value && value > 1 ? value / 100 : value))
    .describe(
      "The accuracy wanted of what passes unreviewed, as 0.99 or 99. By default 95%, or none with `errorCost`.",
    ),
  review: z.enum(REVIEW_UNITS).default("value").describe("What a person checks."),
  valueCost: upTo(1e6).describe(
    "Dollars to review a value. By default 0.05, or half of its cost by hand.",
  ),
  documentCost: upTo(1e6).describe(
    "Dollars to review a document. By default 2, or half of its cost by hand.",
  ),
  budget: amountParam.describe("Dollars a month, for extraction and review together."),
  pagesPerDocument: upTo(1e6, 1).describe(
    "Where the benchmark does not tell. By default 25 for medium documents, 100 for long ones, and else the other documents' average, or 3.",
  ),
  valuesPerPage: upTo(1e6)
    .transform((value) => value ?? USUAL.valuesPerPage)
    .describe("Where the benchmark does not tell. 25 by default."),
};

export const choiceQuerySchema = sliceQuerySchema.extend({
  mix: mixParam,
  kind: z.enum(KIND_NAMES).optional().describe("Only systems of this kind."),
  open: flag.optional().describe("Only systems with open weights."),
  category: z.string().max(100).default(""),
  ...NEEDS,
});

export type ChoiceQuery = z.output<typeof choiceQuerySchema>;

/** What a buyer has typed, which the board's other tabs carry along. */
export const needsIn = <T>(search: Record<string, T>) =>
  Object.fromEntries(Object.keys(NEEDS).map((name) => [name, search[name]]));

import { z } from "zod";
import { flag, listOf, optionalNumber } from "../input";
import { REVIEW_UNITS } from "./confidence/ladder";
import { KIND_NAMES } from "./kinds";
import { CONFIDENCE_NAMES, COST_AXES, METRIC_NAMES, SCORE_AXES } from "./metrics";

const amount = optionalNumber(z.number().min(0).max(1e12)).default(null);

export const versionParam = z.coerce
  .number()
  .int()
  .min(1)
  .max(1e9)
  .optional()
  .describe("An earlier version's number.");

export const sliceQuerySchema = z.object({
  tag: listOf().describe("Such as domain:finance. Repeat it to combine slices."),
  version: versionParam,
  untimed: flag
    .optional()
    .describe("Counts the documents that took longer than the time limit too."),
});

export const pagingSchema = (limit: number) =>
  z.object({
    offset: z.coerce.number().int().min(0).max(1e9).default(0),
    limit: z.coerce.number().int().min(1).max(1000).default(limit),
  });

export const pagedSliceSchema = sliceQuerySchema.extend(pagingSchema(100).shape);

export const documentQuerySchema = z.object({ id: z.string(), version: versionParam });

// A domain's name may hold a comma, so only the catalog can split the list.
const mixParam = listOf().describe("Domain weights, such as D1:3,D6:1.");

export const compareQuerySchema = sliceQuerySchema.extend({
  ids: listOf(",").describe("Entries' or submissions' ids, separated by commas."),
  mix: mixParam,
});

/** All that decides what a board shows. It lives in the URL. */
export const boardQuerySchema = sliceQuerySchema.extend({
  mix: mixParam,
  sort: z
    .enum([...METRIC_NAMES, ...CONFIDENCE_NAMES, "system", "attempted"])
    .optional()
    .describe("By default, the order of the ranking."),
  dir: z.enum(["asc", "desc"]).optional(),
  q: z.string().max(100).default("").describe("Part of a system's or an organisation's name."),
  category: z.string().max(100).default(""),
  kind: z.enum(KIND_NAMES).optional(),
  unranked: flag
    .optional()
    .describe("Also lists the systems that their authors leave out of the ranking."),
  table: z
    .enum(["scored", "paper"])
    .optional()
    .describe(
      "Where a paper's figures follow other rules: which to list. By default the paper's, until a run is published.",
    ),
  columns: listOf(",").describe("The page's columns: metrics, and groups such as by:domain."),
  x: z.enum(COST_AXES).default("costPerPage"),
  y: z.enum(SCORE_AXES).optional(),
  budget: amount.describe("Dollars a month."),
  volume: amount.describe("Pages a month."),
});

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
  budget: amount.describe("Dollars a month, for extraction and review together."),
  pagesPerDocument: usually(3, z.number().min(1).max(1e6)).describe(
    "Where the benchmark does not tell. 3 by default.",
  ),
  valuesPerPage: usually(25, z.number().min(0).max(1e6)).describe(
    "Where the benchmark does not tell. 25 by default.",
  ),
});

export type ChoiceQuery = z.output<typeof choiceQuerySchema>;
export type SliceQuery = z.output<typeof sliceQuerySchema>;
export type BoardQuery = z.output<typeof boardQuerySchema> & { offset: number; limit: number };

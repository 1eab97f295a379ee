import { z } from "zod";
import { flag, listOf, optionalNumber } from "../input";
import { KIND_NAMES } from "./kinds";
import { COST_AXES, METRIC_NAMES, SCORE_AXES } from "./metrics";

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
    .enum([...METRIC_NAMES, "system", "attempted"])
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

export type SliceQuery = z.output<typeof sliceQuerySchema>;
export type BoardQuery = z.output<typeof boardQuerySchema> & { offset: number; limit: number };

import { z } from "zod";
import { flag, listOf } from "../../input";
import { CONFIDENCE_NAMES, COST_AXES, METRIC_NAMES, SCORE_AXES } from "../scores/figures";
import { amountParam, mixParam, sliceQuerySchema, tableParam } from "../scores/query";
import { KIND_NAMES } from "./kinds";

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
  open: flag.optional().describe("Only the systems whose models have open weights."),
  unranked: flag
    .optional()
    .describe(
      "Also lists the systems that its authors leave unranked, or that only their makers report.",
    ),
  table: tableParam,
  columns: listOf(",").describe("The page's columns: metrics, and groups such as by:domain."),
  x: z.enum(COST_AXES).default("costPerPage"),
  y: z.enum(SCORE_AXES).optional(),
  budget: amountParam.describe("Dollars a month."),
  volume: amountParam.describe("Pages a month."),
});

export type BoardQuery = z.output<typeof boardQuerySchema> & { offset: number; limit: number };

import { z } from "zod";
import { flag, listOf, optionalNumber } from "../../input";

export const amountParam = optionalNumber(z.number().min(0).max(1e12)).default(null);

export const versionParam = z.coerce
  .number()
  .int()
  .min(1)
  .max(1e9)
  .optional()
  .describe("An earlier version's number.");

export const tableParam = z
  .enum(["scored", "paper"])
  .optional()
  .describe(
    "Where its authors' figures follow other rules: which to list. By default theirs, until a run here has attempted every document.",
  );

export const sliceQuerySchema = z.object({
  tag: listOf().describe(
    "Such as domain:finance. Repeat it for the documents that have each. Pool values as language:de|fr, or language:!en for every other.",
  ),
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
export const mixParam = listOf().describe("Domain weights, such as D1:3,D6:1.");

export const compareQuerySchema = sliceQuerySchema.extend({
  ids: listOf(",").describe("Entries' or submissions' ids, separated by commas."),
  mix: mixParam,
});

export type SliceQuery = z.output<typeof sliceQuerySchema>;

import { z } from "zod";
import { UserError } from "@/lib/errors";
import { sliceQuerySchema } from "@/lib/leaderboard/scores/query";
import { describeRepeats, readFlips } from "@/lib/leaderboard/runs/read-repeats";
import { readSubmission } from "@/lib/leaderboard/runs/submission";
import { RANK_BY } from "@/lib/scoring";
import { endpoint } from "./endpoint";
import * as schemas from "./schemas";

const flips = z.object({
  documents: z.number().describe("Those that every repeat attempted."),
  cells: z.number(),
  fields: z.array(
    z.object({
      field: z.string(),
      cells: z.number(),
      documents: z.number(),
      mostIn: z.string().describe("The document in which most of its cells flip."),
    }),
  ),
});

export const REPEAT_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/submissions/{id}/repeats",
    summary: "The mean and spread of a submission's repeats, and the cells that flip",
    query: sliceQuerySchema,
    answer: z.object({
      group: z.string(),
      figure: z.enum(RANK_BY).describe("What the spread and the mean's interval are of."),
      mean: schemas.entry,
      spread: z
        .number()
        .nullable()
        .describe("The standard deviation of the runs' scores, if there are several."),
      runs: z.array(schemas.entry),
      flips: flips.nullable().describe("Null for a single run, hidden answers, or too many cells."),
    }),
    async handle({ viewer, params, query }) {
      const { standings, mean, slice } = await readSubmission(viewer, params.id, query);
      if (!mean || !slice.positions.length)
        throw new UserError("conflict", "This run has no scores in this view.");
      const repeats = describeRepeats(standings, mean, slice);
      return { ...repeats, flips: await readFlips(viewer, standings, mean, slice) };
    },
  }),
];

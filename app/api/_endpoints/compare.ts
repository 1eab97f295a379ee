import { z } from "zod";
import { readComparison } from "@/lib/leaderboard/compare";
import { compareQuerySchema } from "@/lib/leaderboard/query";
import { summaryOf } from "@/lib/leaderboard/runs";
import { endpoint } from "./endpoint";
import * as schemas from "./schemas";

export const COMPARE_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/compare",
    summary: "Paired differences in value F1 between two to six submissions",
    query: compareQuerySchema,
    answer: z.object({
      signature: z.string(),
      submissions: z.array(
        z.object({ id: z.string(), system: z.string(), summary: schemas.summary }),
      ),
      pairs: z.array(
        z.object({
          a: z.string(),
          b: z.string(),
          difference: z.number().describe("a less b"),
          interval: schemas.range,
          p: z.number().describe("With hidden answers, an upper bound: 0.01, 0.05 or 1."),
        }),
      ),
    }),
    async handle({ viewer, query }) {
      const { benchmark, standings, runs, slice, pairs } = await readComparison(
        viewer,
        query.ids,
        query,
      );
      const submissions = runs.map((run) => ({
        ...run.submission,
        summary: summaryOf(benchmark, run, slice),
      }));
      return { signature: standings.version!.signature, submissions, pairs };
    },
  }),
];

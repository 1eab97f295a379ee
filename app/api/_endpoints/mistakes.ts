import { z } from "zod";
import { tablesQuerySchema } from "@/lib/leaderboard/cells/query";
import { readTables } from "@/lib/leaderboard/cells/read-cells";
import { tablesView } from "@/lib/leaderboard/cells/schemas";
import { mistakesQuerySchema, readMistakes } from "@/lib/leaderboard/faults/read-mistakes";
import { mistakesOf } from "@/lib/leaderboard/faults/tallies";
import { MISTAKE_KINDS } from "@/lib/mistakes/kinds";
import { endpoint } from "./endpoint";
import * as schemas from "./schemas";
import { count } from "./schemas";

const kind = z.enum(MISTAKE_KINDS);
const text = z.string().nullable();

const example = z.object({
  document: z.string(),
  cell: count.describe("Its index among the document's cells."),
  path: z.string(),
  expected: text,
  given: text,
});

const kindTotal = z.object({
  kind,
  cells: count,
  documents: count,
  gain: z.number().describe("What value F1 would gain if these cells alone were right."),
  example,
});

export const MISTAKE_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/submissions/{id}/mistakes",
    summary: "A submission's kinds of mistake and habits, and a page of its faulty cells",
    query: mistakesQuerySchema,
    answer: z.object({
      kinds: z.array(kindTotal).describe("In the slice, whatever the other filters."),
      habits: z.array(kindTotal.extend({ way: z.string(), fields: z.array(z.string()) })),
      total: count,
      rows: z.array(
        example.extend({
          field: z.string(),
          kind,
          reason: z.string(),
          confidence: z.number().nullable(),
        }),
      ),
      nextOffset: schemas.nextOffset,
    }),
    async handle({ viewer, params, query }) {
      const { standings, slice, run, total, rows } = await readMistakes(viewer, params.id, query);
      const { kinds, habits } = await mistakesOf(standings, run, slice.positions);
      return { kinds, habits, total, rows, nextOffset: schemas.offsetAfter(query, total) };
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/tables",
    summary: "A document's cells in brief, as a form and a table for each list",
    query: tablesQuerySchema,
    answer: tablesView,
    handle: ({ viewer, params, query }) => readTables(viewer, params.slug, query),
  }),
];

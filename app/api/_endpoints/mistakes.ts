import { z } from "zod";
import { readTables, tablesQuerySchema } from "@/lib/leaderboard/cells/read-cells";
import { mistakesQuerySchema, readMistakes } from "@/lib/leaderboard/faults/read-mistakes";
import { mistakesOf } from "@/lib/leaderboard/faults/tallies";
import { MISTAKE_KINDS } from "@/lib/mistakes/kinds";
import { endpoint } from "./endpoint";
import * as schemas from "./schemas";

const count = z.number().int();
const kind = z.enum(MISTAKE_KINDS);
const text = z.string().nullable();

const segments = z.array(z.union([z.string(), count]));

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

const table = z.object({
  key: z.string().describe("`fields` for the single fields, else a list's path, such as rows[]."),
  title: z.string(),
  columns: z.array(
    z.object({ segments, title: z.string(), characters: count, isNumeric: z.boolean() }),
  ),
  size: count,
  total: count.describe("The rows that match."),
  faultyRows: count,
  missingRows: count,
  inventedRows: count,
  offset: count,
  rows: z.array(
    z.object({
      segments,
      label: z.string(),
      group: z.string().optional(),
      unpaired: z.enum(["missing", "invented"]).optional(),
      cells: z.array(
        z.object({
          index: count,
          column: count,
          expected: text,
          faults: z.array(z.object({ run: count, verdict: z.string(), given: text })).optional(),
        }),
      ),
    }),
  ),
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
    answer: z.object({
      tables: z.array(table),
      unlisted: count,
      found: z.object({ table: z.string(), row: count, column: count, index: count }).nullable(),
    }),
    handle: ({ viewer, params, query }) => readTables(viewer, params.slug, query),
  }),
];

import pMap from "p-map";
import { z } from "zod";
import { readChanges } from "@/lib/leaderboard/comparisons/changes";
import { describeComparison, exportComparison } from "@/lib/leaderboard/comparisons/export";
import { findingOf } from "@/lib/leaderboard/comparisons/finding";
import { baselineAndRun, gateQuerySchema, readGate } from "@/lib/leaderboard/comparisons/gate";
import {
  comparisonQuerySchema,
  readComparison,
} from "@/lib/leaderboard/comparisons/read-comparison";
import { confidenceOf } from "@/lib/leaderboard/confidence/pooled";
import { TABLE_FORMATS } from "@/lib/leaderboard/views/export";
import { endpoint, fileResponse } from "./endpoint";
import * as schemas from "./schemas";
import { count } from "./schemas";

const figures = schemas.summary.extend({
  documents: count.nullable(),
  attempted: count.nullable(),
});

const pair = z.object({
  a: z.string(),
  b: z.string(),
  difference: z.number().describe("a less b, in the figure that rankBy names."),
  interval: schemas.range,
  p: z
    .number()
    .nullable()
    .describe(
      "Null without per-document data. With hidden answers, an upper bound: 0.01, 0.05 or 1.",
    ),
  documents: z
    .object({ won: count, tied: count, lost: count, unattempted: count })
    .nullable()
    .describe("How a fared against b in value F1."),
});

const changes = z.object({
  before: z.string(),
  after: z.string(),
  documents: count.describe("Those that both attempted."),
  fixed: count,
  broken: count,
  fields: z.array(
    z.object({
      field: z.string(),
      fixed: count,
      broken: count,
      fixedIn: z.string().nullable().describe("The document in which most were fixed."),
      brokenIn: z.string().nullable(),
    }),
  ),
});

const gate = z.object({
  baseline: z.string(),
  run: z.string(),
  regressed: z.boolean(),
  finding: z.string(),
  maxDrop: z.number(),
  documents: count,
  whole: z.object({ before: z.number(), after: z.number(), p: z.number(), regressed: z.boolean() }),
  lostDocuments: z.object({ missing: count, failed: count }).nullable(),
  fixed: count.nullable(),
  broken: count.nullable(),
  fields: z
    .array(
      z.object({
        field: z.string(),
        before: z.number(),
        after: z.number(),
        fixed: count,
        broken: count,
        fall: z.enum(["wiped", "dropped"]).nullable().describe("Null unless more than chance."),
        regressed: z.boolean(),
      }),
    )
    .nullable()
    .describe("Those that moved, the regressed first. Null with hidden answers."),
});

export const COMPARE_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/compare",
    summary: "Two to six entries side by side, as JSON or as a CSV, Markdown or LaTeX table",
    query: comparisonQuerySchema.extend({
      ...gateQuerySchema.shape,
      format: z.enum(["json", "csv", "md", "tex"]).default("json"),
    }),
    answer: z.object({
      benchmark: z.string(),
      signature: z.string().nullable(),
      view: z.string(),
      rankBy: schemas.rankBy,
      finding: z.string(),
      submissions: z.array(
        z.object({
          id: z.string(),
          system: z.string(),
          name: z.string().describe("With its label or date, where two share a system."),
          systemSlug: z.string(),
          standing: schemas.standing,
          rank: count.nullable(),
          interval: schemas.range,
          summary: figures,
        }),
      ),
      pairs: z.array(pair),
      slices: z.array(
        z.object({
          tag: z.string(),
          label: z.string(),
          documents: count.nullable(),
          summaries: z.array(figures.nullable()),
        }),
      ),
      changes: changes.nullable().describe("Between two runs, the cells fixed and broken."),
      gate: gate.nullable().describe("Between two runs, whether the later has regressed."),
    }),
    async handle({ viewer, query: { format, baseline, maxDrop, ...query } }) {
      const ids = baseline ? await baselineAndRun(viewer, query.ids, baseline) : query.ids;
      const read = await readComparison(viewer, { ...query, ids });
      const comparison = { ...read, isBaselineFirst: !!baseline };
      if (format !== "json")
        return fileResponse(
          exportComparison(comparison, format),
          TABLE_FORMATS[format],
          `comparison.${format}`,
        );
      const { benchmark, standings, entries, names, pairs, slices } = comparison;
      const confidence = await pMap(
        comparison.contenders,
        ({ run }) => (run ? confidenceOf(benchmark, run, comparison.slice) : null),
        { concurrency: 2 },
      );
      return {
        benchmark: benchmark.slug,
        signature: standings.version?.signature ?? null,
        view: describeComparison(comparison),
        rankBy: comparison.figure,
        finding: Object.values(findingOf(comparison)).filter(Boolean).join(" "),
        submissions: entries.map((entry, at) => ({
          ...entry,
          name: names[at]!,
          summary: { ...entry, confidence: confidence[at] },
        })),
        pairs,
        slices: slices.map((row) => ({ ...row, summaries: row.entries })),
        changes: await readChanges(comparison),
        gate: await readGate(comparison, maxDrop),
      };
    },
  }),
];

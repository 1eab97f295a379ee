import { z } from "zod";
import { STANDINGS } from "@/lib/leaderboard/rankings/entries";
import { KIND_NAMES } from "@/lib/leaderboard/rankings/kinds";
import { byFigure, DOCUMENT_STATUSES } from "@/lib/scoring";
import { RANK_BY } from "@/lib/scoring/figures";

export const figure = z.number().nullable();
export const count = z.number().int();
export const rankBy = z.enum([...RANK_BY, "passRate"]);
export const range = z.tuple([z.number(), z.number()]).nullable();
export const nextOffset = count
  .nullable()
  .describe("The offset of the next page, if there is one.");
export const offsetAfter = ({ offset, limit }: { offset: number; limit: number }, total: number) =>
  offset + limit < total ? offset + limit : null;

export const summary = z.object({
  documents: count,
  attempted: count,
  ...byFigure(({ help, unit }) =>
    figure.describe(unit === "dollars" ? "Dollars for one page or one value." : help),
  ),
  exact: z.boolean(),
  confidence: z
    .object({
      coverage: z.number(),
      augrc: z.number(),
      auroc: figure,
      brier: z.number(),
      ece: z.number(),
    })
    .nullable()
    .optional()
    .describe("Null if no cell has a score, or the answers are hidden."),
});

export const organisationVerified = z
  .boolean()
  .describe("An admin has verified that the run is from the organisation's own team.");

export const standing = z.enum(STANDINGS);

export const entry = z.object({
  id: z.string().describe("Names it in a comparison."),
  submissionId: z.string().nullable(),
  systemSlug: z.string(),
  kind: z.enum(KIND_NAMES),
  reasoning: z.string(),
  openWeights: z.boolean().nullish(),
  tuned: z.boolean().optional().describe("It was tuned on the documents that it is scored on."),
  source: z.string().nullable().describe("Who published its figures or its outputs."),
  reported: z.record(z.string(), figure.optional()).nullable().describe("What its authors report."),
  costReported: z.boolean(),
  system: z.string(),
  label: z.string(),
  commit: z.string(),
  organisation: z.string(),
  organisationVerified,
  category: z.string(),
  standing,
  rank: count.nullable(),
  publishedRank: count.nullable(),
  rankRange: range,
  interval: range,
  ...summary.shape,
  documents: count.nullable(),
  attempted: count.nullable(),
  costSpread: z.boolean(),
  sawAnswers: z.boolean().describe("Its owner had seen the hidden answers."),
  attempts: count.nullable(),
  repeats: count
    .nullish()
    .describe("How many repeated runs its figures are the mean of, if several."),
  repeatRange: range.optional().describe("The lowest and the highest score of those runs."),
  possible: range
    .optional()
    .describe(
      "What it could score, while open questions in drafted ground truth can change the winner.",
    ),
  submittedAt: z.string().nullable(),
});

const cells = z.object({ correct: count, expected: count, predicted: count });
const grounding = z.object({ hits: count, expected: count, claims: count }).nullable();

export const documentResult = z.object({
  id: z.string(),
  status: z.enum(DOCUMENT_STATUSES),
  cause: z
    .literal("resource limit")
    .optional()
    .describe("Scoring it took more time or memory than this site allows."),
  valid: z.boolean(),
  exact: z.boolean(),
  valueF1: z.number(),
  cells,
  word: grounding,
  page: grounding,
  records: z.object({ found: count, expected: count }),
  perfectRecords: count.optional(),
  fields: z.object({ passed: count, total: count }).optional(),
  critical: cells.optional(),
  costUsd: figure,
  costEstimated: z.literal(true).optional().describe("The cost comes from tokens and list prices."),
  latencyMs: figure,
});

export const problems = z.array(
  z.object({ file: z.string(), message: z.string(), warning: z.literal(true).optional() }),
);
export const status = z.enum(["queued", "scoring", "scored", "failed"]);
export const visibility = z.enum(["private", "held", "public", "blocked"]);
export const created = z.object({ id: z.string() });

export const benchmark = z.object({
  slug: z.string(),
  name: z.string(),
  description: z.string(),
  rules: z.string(),
  documents: count,
  acceptsUploads: z.boolean(),
  hidden: z.boolean(),
  version: count.nullable(),
  signature: z.string().nullable(),
});

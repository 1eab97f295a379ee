import { z } from "zod";
import { notFound } from "@/lib/accounts/access";
import { settingsText } from "@/lib/leaderboard/systems/describe";
import { searchProducts, searchQuerySchema } from "@/lib/leaderboard/systems/search";
import {
  readSystem,
  systemQuerySchema,
  type Appearance,
} from "@/lib/leaderboard/systems/read-system";
import { rivalsOf } from "@/lib/leaderboard/systems/rivals";
import { strengthsOf } from "@/lib/leaderboard/systems/strengths";
import { runsOf } from "@/lib/leaderboard/systems/system-runs";
import { endpoint } from "./endpoint";
import { product, productAnswer } from "./product";
import * as schemas from "./schemas";
import { count } from "./schemas";

const rivals = z.array(
  schemas.entry.pick({
    id: true,
    system: true,
    systemSlug: true,
    valueF1: true,
    perfectRate: true,
    passRate: true,
    costPerPage: true,
    estimatedShare: true,
  }),
);

const standing = z.object({
  benchmark: z.string(),
  table: z.enum(["paper", "scored"]).optional(),
  rankBy: schemas.rankBy,
  onBoard: z.boolean(),
  rank: count.nullable().describe("Off the board, the rank that its newest run would take."),
  of: count,
  settings: z.string().describe("How it was set up, where its publisher says."),
  entry: schemas.entry,
});

function standingOf({ benchmark, place }: Appearance) {
  if (!place) return [];
  const { figure, isOnBoard, rank, rivals, entry } = place;
  const of = rivals.length + Number(rank !== null);
  const settings = settingsText(benchmark.slug, entry);
  return {
    benchmark: benchmark.slug,
    table: place.table,
    rankBy: figure,
    onBoard: isOnBoard,
    rank,
    of,
    settings,
    entry,
  };
}

const strength = z.object({
  key: z.string().describe("A slice's tag, or a figure's name."),
  kind: z.enum(["slice", "figure"]),
  label: z.string(),
  score: z.number(),
  median: z.number().describe("Of the other systems."),
  best: z.number().describe("Of the other systems."),
  rank: count,
  of: count,
});

const run = z.object({
  id: z.string(),
  label: z.string(),
  commit: z.string(),
  notes: z.string(),
  submittedAt: z.string(),
  status: schemas.status,
  visibility: schemas.visibility,
  onBoard: z.boolean(),
  pinned: z.boolean(),
  entry: schemas.entry.nullable(),
  change: z
    .object({ from: z.string(), difference: z.number() })
    .nullable()
    .describe("From the pinned run, or else from the one before."),
});

export const SYSTEM_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/systems",
    summary: "The products on the public boards, by name",
    query: searchQuerySchema,
    answer: z.object({ products: z.array(product), nextOffset: schemas.nextOffset }),
    async handle({ query }) {
      const { products, total } = await searchProducts(query);
      return {
        products: products.map(productAnswer),
        nextOffset: schemas.offsetAfter(query, total),
      };
    },
  }),
  endpoint({
    method: "GET",
    path: "/systems/{slug}",
    summary: "A system's standing on each board, and its strengths, rivals and runs on one",
    query: systemQuerySchema,
    answer: z.object({
      slug: z.string(),
      name: z.string(),
      kind: z.string(),
      organisation: z.string(),
      organisationVerified: schemas.organisationVerified,
      link: z.string(),
      reasoning: z.string(),
      openWeights: z.boolean().nullable(),
      product: product.describe("The group of configurations that it belongs to."),
      standings: z
        .array(standing)
        .describe("One for each board: its own, or else that of its product's best configuration."),
      configurations: z.array(standing).describe("Every configuration of its product, by board."),
      board: z.string().describe("The benchmark that the keys below are of."),
      strengths: z.array(strength),
      rivals: z.object({ inScore: rivals, inPrice: rivals }),
      runs: z.array(run),
      nextOffset: schemas.nextOffset,
    }),
    async handle({ viewer, params, query }) {
      const view = await readSystem(viewer, params.slug, query.board, query.table);
      const { system, boards, benchmark, place } = view;
      if (query.board && query.board !== benchmark.slug) throw notFound("benchmark");
      const { runs, total } = await runsOf(viewer, view, query);
      return {
        ...system,
        openWeights: view.product.openWeights,
        product: productAnswer(view.product),
        standings: boards.flatMap(standingOf),
        configurations: view.appearances.flatMap(standingOf),
        board: benchmark.slug,
        strengths: place ? strengthsOf(place) : [],
        rivals: place ? rivalsOf(place) : { inScore: [], inPrice: [] },
        runs: runs.map(({ submission, status, entry = null, change }) => ({
          ...submission,
          submittedAt: submission.createdAt.toISOString(),
          status,
          entry,
          change,
        })),
        nextOffset: schemas.offsetAfter(query, total),
      };
    },
  }),
];

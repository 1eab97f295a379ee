import { z } from "zod";
import { readOverview } from "@/lib/leaderboard/overview/read-overview";
import { settingsText } from "@/lib/leaderboard/systems/describe";
import { endpoint } from "./endpoint";
import { product, productAnswer } from "./product";
import * as schemas from "./schemas";
import { count } from "./schemas";

const table = z
  .enum(["paper", "scored"])
  .nullable()
  .describe("Where a board's authors follow other rules: their table, or the runs scored here.");

const board = z.object({
  slug: z.string(),
  table,
  name: z.string(),
  publisher: z.string(),
  figure: z.string().describe("The figure that its scores are."),
  documents: count.nullable(),
  date: z.string().nullable().describe("Of its newest figures."),
});

const cell = z.object({
  slug: z.string(),
  table,
  score: z.number(),
  rank: count,
  of: count,
  own: z.boolean().describe("The product's maker publishes this board."),
  system: z.string().describe("The configuration that ran, as this board names it."),
  systemSlug: z.string(),
  settings: z.string(),
  standing: schemas.entry.shape.standing,
});

const row = product.extend({
  rivalsBeaten: z
    .number()
    .nullable()
    .describe("A fraction. Null unless two publishers other than its maker rank it."),
  publishers: count,
  boards: z.array(cell),
});

export const OVERVIEW_ENDPOINT = endpoint({
  method: "GET",
  path: "/overview",
  summary: "Each product on each public board, in order of the share of rivals that it beats",
  answer: z.object({ boards: z.array(board), products: z.array(row) }),
  async handle() {
    const { columns, rows } = await readOverview();
    return {
      boards: columns.map(({ which, date, ...column }) => ({
        ...column,
        table: which ?? null,
        date: date?.day ?? null,
      })),
      products: rows.map(({ product, rivalsBeaten, publishers, cells }) => ({
        ...productAnswer(product),
        rivalsBeaten,
        publishers,
        boards: cells.map(({ table, entry, score, rank, of, own }) => ({
          slug: table.slug,
          table: table.which ?? null,
          score,
          rank,
          of,
          own,
          system: entry.system,
          systemSlug: entry.systemSlug,
          settings: settingsText(table.slug, entry),
          standing: entry.standing,
        })),
      })),
    };
  },
});

import { z } from "zod";
import { findBenchmark } from "@/lib/accounts/access";
import { documentsOf } from "@/lib/benchmarks/versions";
import { asGiven, listBenchmarks, readBoard } from "@/lib/leaderboard/rankings/board";
import { confidenceOfEntries } from "@/lib/leaderboard/rankings/confidence";
import { dateOf } from "@/lib/leaderboard/rankings/dates";
import { TABLE_FORMATS, tableOf, writeTable } from "@/lib/leaderboard/views/export";
import { figuresCsv } from "@/lib/leaderboard/views/figures-csv";
import { snapshotOf } from "@/lib/leaderboard/views/snapshot";
import { describeView, viewOf } from "@/lib/leaderboard/views/view";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { boardQuerySchema } from "@/lib/leaderboard/rankings/query";
import { getStandings, type Standings } from "@/lib/leaderboard/rankings/standings";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";
import { endpoint, fileResponse } from "./endpoint";
import * as schemas from "./schemas";

async function describe({ benchmark, version }: Standings) {
  const documents = version ? (await documentsOf(version)).length : 0;
  return {
    ...benchmark,
    rules: benchmark.rulebook,
    documents,
    acceptsUploads: !!version,
    version: version?.number ?? null,
    signature: version?.signature ?? null,
  };
}

export const BOARD_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/benchmarks",
    summary: "The benchmarks that you may see",
    query: pagingSchema(100),
    answer: z.object({ benchmarks: z.array(schemas.benchmark), nextOffset: schemas.nextOffset }),
    async handle({ viewer, query }) {
      const all = await listBenchmarks(viewer);
      const shown = all.slice(query.offset, query.offset + query.limit);
      const benchmarks = await Promise.all(shown.map(describe));
      return { benchmarks, nextOffset: schemas.offsetAfter(query, all.length) };
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}",
    summary: "One benchmark, with the tags that slice it",
    answer: schemas.benchmark.extend({
      tags: z.array(
        z.object({ tag: z.string(), label: z.string(), documents: z.number().nullable() }),
      ),
    }),
    async handle({ viewer, params }) {
      const standings = await getStandings(await findBenchmark(viewer, params.slug));
      return {
        ...(await describe(standings)),
        tags: standings.catalog.axes.flatMap((axis) => standings.catalog.values(axis)),
      };
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/leaderboard",
    summary: "The ranking, as JSON or as a CSV, Markdown or LaTeX table",
    query: boardQuerySchema.extend(pagingSchema(100).shape).extend({
      format: z.enum(["json", "csv", "md", "tex"]).default("json"),
      layout: z
        .enum(["figures", "page"])
        .default("figures")
        .describe(
          "Whether CSV has unrounded figures under fixed names, or reads as the page does.",
        ),
    }),
    answer: z.object({
      signature: z.string().nullable(),
      documents: z.number(),
      view: z.string().describe("The slice, its weights and any filter, in words."),
      notes: z.array(z.string()).describe("Where the figures come from, and what is left out."),
      date: z.string().nullable().describe("The day, or else the month, of its newest figures."),
      rankBy: schemas.rankBy,
      tooSmall: z.boolean().describe("The slice has too few documents to tell systems apart."),
      total: z.number(),
      nextOffset: schemas.nextOffset,
      entries: z.array(schemas.entry),
    }),
    async handle({ viewer, params: { slug }, query: { format, layout, ...query } }) {
      const board = await readBoard(viewer, slug, query);
      if (format !== "json") {
        const isFigures = format === "csv" && layout === "figures";
        const text = isFigures
          ? figuresCsv(board)
          : writeTable(tableOf(viewOf(snapshotOf(board))), format);
        return fileResponse(text, TABLE_FORMATS[format], `${slug}.${format}`);
      }
      // An entry has all its figures here, so the view is needed only for its words.
      const view = viewOf(snapshotOf(board, { metrics: [], confidence: [], axes: [] }));
      const { documents } = board;
      const total = board.matching.length;
      const signature = board.standings.version?.signature ?? null;
      const confidence = await confidenceOfEntries(board.benchmark, board.ranking, board.shown);
      return {
        signature,
        date: dateOf(board.standings)?.day ?? null,
        rankBy: board.figure,
        documents,
        view: describeView(view),
        notes: view.notes.map(({ text }) => text),
        tooSmall: documents < MIN_DOCUMENTS_TO_TELL,
        total,
        nextOffset: schemas.offsetAfter(query, total),
        entries: board.shown.map((entry) => ({
          ...asGiven(board, entry),
          confidence: confidence.get(entry)!,
        })),
      };
    },
  }),
];

import { z } from "zod";
import { flag, listOf } from "../../input";
import { VERDICTS } from "../../scoring";
import { MAX_COMPARED } from "../scores/figures";
import { pagingSchema, versionParam } from "../scores/query";

const index = z.coerce.number().int().min(0).optional();

export const cellsQuerySchema = pagingSchema(100).extend({
  document: z.string(),
  ids: listOf(",")
    .refine((ids) => ids.length <= MAX_COMPARED, `at most ${MAX_COMPARED} submissions`)
    .describe("Submissions to set beside the ground truth."),
  version: versionParam,
  verdict: z.enum([...VERDICTS, "faulty", "disagreement"]).optional(),
  search: z.string().max(1000).optional().describe("Part of a path."),
  expand: flag.optional().describe("Lists missing and invented records cell by cell."),
  page: index.describe("Only cells with evidence or a citation on this page."),
  around: index.describe("The window that holds the cell with this index."),
});

export const tablesQuerySchema = cellsQuerySchema
  .pick({ document: true, ids: true, version: true, verdict: true })
  .extend({
    search: z.string().max(1000).optional().describe("Part of a path or of a value."),
    table: z.string().optional().describe("Only the table with this key."),
    offset: index.describe("With `table`: the first of its rows to give."),
    cell: index.describe("Finds the cell with this index."),
    step: z.enum(["next", "previous"]).optional().describe("Finds the faulty cell beside `cell`."),
  });

/** Whose cells are asked for. */
export type Wanted = Pick<z.output<typeof cellsQuerySchema>, "document" | "ids" | "version">;
export type CellQuery = Omit<z.output<typeof cellsQuerySchema>, keyof Wanted>;
export type TablesQuery = Omit<z.output<typeof tablesQuerySchema>, keyof Wanted>;

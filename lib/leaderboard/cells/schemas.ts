// What the API and the pages are given of a document's cells. Their types are inferred from these.
import { z } from "zod";
import { MISTAKE_KINDS } from "../../mistakes/kinds";
import { VERDICTS } from "../../scoring";

const count = z.number().int();
const segments = z.array(z.union([z.string(), count]));
const verdict = z.enum(VERDICTS);

const mark = z.object({
  page: count,
  bbox: z.tuple([z.number(), z.number(), z.number(), z.number()]).nullable(),
  coarse: z.boolean().optional(),
});

const value = z.object({
  path: z.string(),
  text: z.string().describe("The value as JSON."),
  places: z.array(mark),
});

const answer = z.object({
  verdict: verdict
    .nullable()
    .describe("Null where neither the run nor the ground truth has the cell."),
  kind: z.enum(MISTAKE_KINDS).nullable().describe("The kind of mistake, if it is one."),
  predicted: value.nullable(),
  confidence: z.number().optional().describe("The score that the run gave this value."),
  reason: z
    .string()
    .nullable()
    .describe("For the verdict. Null where the two values are the same."),
  grounding: z
    .object({
      word: z.boolean().nullable(),
      page: z.boolean(),
      iou: z.number().nullable(),
      reason: z.string(),
    })
    .nullable(),
});

const cellRow = z.object({
  index: count.describe("Its place among all the document's cells."),
  path: z.string(),
  gold: value.extend({ alternates: z.array(z.string()), established: z.string() }).nullable(),
  answers: z.array(answer).describe("One for each submission asked for."),
  schemaFault: z.string().optional().describe("How the ground truth breaks its own schema here."),
  group: z
    .object({ records: count, cells: count, lastPath: z.string() })
    .optional()
    .describe("It stands for a run of whole records that are missing, or invented."),
});

export const cellWindow = z.object({
  offset: count,
  total: count,
  counts: z.array(z.record(verdict, count)).describe("Over all the cells, for each submission."),
  rows: z.array(cellRow),
});

const fault = z.object({
  run: count,
  verdict: verdict.exclude(["correct"]),
  given: z.string().nullable(),
});

const briefCell = z.object({
  index: count.describe("Its place among all the document's cells."),
  column: count,
  expected: z.string().nullable().describe("Cut short. Null where the ground truth has no cell."),
  faults: z.array(fault).optional().describe("One for each run that has it wrong."),
});

const tableRow = z.object({
  segments,
  label: z
    .string()
    .describe("Its number, such as 3.2 in a list inside a list, or a field's title."),
  group: z.string().optional().describe("The title of the object that holds a single field."),
  unpaired: z
    .enum(["missing", "invented"])
    .optional()
    .describe("Every run lacks it, or one made it up."),
  cells: z.array(briefCell),
});

const tableColumn = z.object({
  segments: segments.describe("What a cell's path adds to its row's."),
  title: z.string(),
  characters: count.describe("The length of its longer values."),
  isNumeric: z.boolean(),
});

const table = z.object({
  key: z.string().describe("`fields` for the single fields, else a list's path, such as rows[]."),
  title: z.string(),
  columns: z.array(tableColumn),
  size: count,
  total: count.describe("The rows that match."),
  faultyRows: count,
  missingRows: count,
  inventedRows: count,
  offset: count,
  rows: z.array(tableRow),
});

const cursor = z.object({ table: z.string(), row: count, column: count });

export const tablesView = z.object({
  tables: z.array(table),
  unlisted: count.describe("Tables that match, but are too many to list."),
  found: cursor
    .extend({ index: count })
    .nullable()
    .describe("The cell that was asked for, or else the first that a filter matches."),
});

export type Mark = z.infer<typeof mark>;
export type ValueView = z.infer<typeof value>;
export type AnswerView = z.infer<typeof answer>;
export type CellWindow = z.infer<typeof cellWindow>;
export type CellRow = z.infer<typeof cellRow>;
export type BriefCell = z.infer<typeof briefCell>;
export type TableRow = z.infer<typeof tableRow>;
export type TableColumn = z.infer<typeof tableColumn>;
export type TableView = z.infer<typeof table>;
export type TablesView = z.infer<typeof tablesView>;
/** A cell's place among the rows that a query keeps. */
export type Cursor = z.infer<typeof cursor>;

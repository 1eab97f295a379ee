// The format of `boards/SLUG.json`: one official board, with the table that its authors published.
import { z } from "zod";
import { REPORTED_FIGURES } from "../../formats/reported/types";
import { RANK_BY, RULEBOOKS } from "../../scoring";

const slices = z.record(z.string(), z.partialRecord(z.enum(REPORTED_FIGURES), z.number()));

const result = z.strictObject({
  system: z.string(),
  category: z.string(),
  pipeline: z.string().optional(),
  reasoning: z.string().optional(),
  ranked: z.boolean().optional(),
  tuned: z.boolean().optional(),
  note: z.string().optional(),
  outputs: z.array(z.string()).optional(),
  slices,
  untimed: slices.optional(),
  runs: z
    .array(
      z.strictObject({
        valueF1: z.array(z.number().min(0).max(1)),
        perfectRecords: z.array(z.int()).optional(),
      }),
    )
    .optional(),
});

const table = z.strictObject({
  source: z.string(),
  published: z
    .string()
    .regex(/^\d{4}-\d\d(-\d\d)?$/)
    .optional(),
  checked: z.iso.date(),
  rules: z
    .strictObject({ figure: z.enum([...RANK_BY, "passRate"]), measure: z.string() })
    .optional(),
  notes: z.array(z.string()).optional(),
  documents: z
    .array(
      z.strictObject({
        name: z.string(),
        title: z.string().optional(),
        pages: z.int().optional(),
        records: z.int().optional(),
        tags: z.array(z.string()),
      }),
    )
    .optional(),
  results: z.array(result),
  /** Rows that vendors published of their own products, and that the table lacks. */
  selfReported: z.array(result.extend({ source: z.string() })).optional(),
});

export const boardFile = z.strictObject({
  /** In lists of boards. The first is the home page's. */
  place: z.number(),
  name: z.string(),
  /** In the switch between benchmarks. */
  shortName: z.string(),
  /** Two words beside a short name that does not explain itself. */
  hint: z.string().optional(),
  /** What it is for, in a line. */
  purpose: z.string(),
  description: z.string(),
  rulebook: z.enum(RULEBOOKS),
  rankBy: z.enum(RANK_BY).optional(),
  /** What parts equals in perfect documents, if not accuracy. */
  thenBy: z.literal("perfectRecords").optional(),
  /** The size of a data set that does not grow, by which other files are told from it. */
  documents: z.int().optional(),
  publisher: z.string(),
  /** What its publisher has at stake in the ranking. */
  interest: z.string().optional(),
  /** The makers of systems in which its publisher has an interest. */
  makers: z.array(z.string()),
  /** How the names of the systems that its publisher sells begin. */
  product: z.string().optional(),
  /** Every document is a long list, so the overview answers that question from it. */
  allLongLists: z.boolean().optional(),
  /** What must be said beside its figures, whoever scored them. */
  caveat: z.string().optional(),
  licence: z.string().optional(),
  paper: z
    .strictObject({ arxiv: z.string(), title: z.string(), authors: z.array(z.string()) })
    .optional(),
  /** Where `extractbench install` finds its data set. Without one, it is only a table. */
  source: z.string().optional(),
  /** Its authors' current table. */
  table: z.strictObject({ source: z.string(), path: z.string() }).optional(),
  /** Its systems' published outputs. */
  outputs: z.string().optional(),
  /** Where their folders lie, if not under `results`. */
  outputsFolder: z.string().optional(),
  reported: table,
});

export type BoardFile = z.output<typeof boardFile>;

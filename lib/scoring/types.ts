import type { Json } from "../json/value";

export const RULEBOOKS = ["unified", "declared"] as const;
export type RulebookName = (typeof RULEBOOKS)[number];

/** `[x, y, width, height]` in fractions of the page, from the top left. */
export type Box = [number, number, number, number];

/** A page, counted from 1, and perhaps a box on it. */
export interface Place {
  page?: number | null;
  bbox?: Box | null;
}

export interface Evidence extends Place {
  /** When not null, an accepted alternate reading. */
  value?: Json;
  quote?: string | null;
  /** The box is the envelope of a value printed over several lines. */
  coarse?: boolean | null;
}

export interface FieldRule {
  /** The gold's path, such as `rows[3].amount`. */
  field_path: string;
  evidence: Evidence[];
  normalizers?: string[];
}

export interface Citation extends Place {
  field_path: string;
  /** A score from 0 to 1. A citation that has one needs no page. */
  confidence?: number | null;
}

export interface GoldDocument {
  schema: Json;
  gold: Json;
  rules: FieldRule[];
}

export interface Answer {
  output: Json;
  citations?: Citation[];
  /** Scores from 0 to 1, by the prediction's own paths. */
  confidence?: Record<string, number>;
}

export const VERDICTS = ["correct", "wrong", "omitted", "hallucinated"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface GroundingCounts {
  hits: number;
  expected: number;
  claims: number;
}

export interface Counts {
  cells: { correct: number; expected: number; predicted: number };
  word: GroundingCounts | null;
  page: GroundingCounts | null;
  records: { found: number; expected: number };
  /** Of those expected. A result stored by an earlier release has no count. */
  perfectRecords?: number;
  /** Only under the `declared` rulebook. */
  fields?: { passed: number; total: number };
}

/** Returned cells are the predicted ones, but for those filled from a schema's default. */
export interface ReturnedCounts {
  cells: number;
  correct: number;
  /** Those that have a confidence score. */
  scored: number;
  /** Blank gold cells that are left out, outside unpaired items. Zero if nothing is returned. */
  blanks: number;
  /** Gold values that are left out, and that no default puts right. */
  omitted: number;
}

/** A faulty cell that has a score. Its values are JSON, cut short. */
export interface Mistake {
  score: number;
  path: string;
  given: string;
  /** These two are null where the cell is hallucinated. */
  goldPath: string | null;
  expected: string | null;
}

/** The confidence scores of a document's cells. */
export interface CellScores {
  correct: Float64Array;
  faulty: Float64Array;
  /** The few faulty cells with the highest scores, the highest first. */
  surest: Mistake[];
}

/** A field is a path without its indexes, such as `rows[].amount`. */
export type FieldTotals = { field: string } & Record<Verdict, number>;

export interface ListTotals {
  field: string;
  expected: number;
  predicted: number;
  paired: number;
}

/** Why a document lost points. None of it changes a score. */
export interface Diagnosis {
  /** In the schema's order. */
  fields: FieldTotals[];
  lists: ListTotals[];
  /** Wrong cells whose value has another JSON type than the gold's. */
  wrongTypes: number;
  /** Keys of the prediction that the schema does not declare. */
  inventedKeys: number;
  /** The first few ways in which the prediction breaks the schema. */
  violations: Violation[];
}

export interface Violation {
  path: string;
  /** The broken keyword and the field it applies to, the same for every row of a list. */
  rule: string;
  message: string;
}

/**
 * Every decision of one scoring, in the order made: enough to lay the cells out again without
 * scoring.
 */
export interface Trace {
  partners: number[];
  correct: number[];
  /** The `CELL_LAYOUT` that it was made under, if it has been stored. */
  layout?: number;
}

export interface DocumentScore extends Counts {
  valid: boolean;
  /** False when the work budget ran out, so that the score is a lower bound. */
  exact: boolean;
  valueF1: number;
  returned: ReturnedCounts;
  /** Undefined if no cell has a score. */
  scores?: CellScores;
  diagnosis: Diagnosis;
  trace: Trace;
}

/** A fault in a schema or its rules that makes scoring impossible. */
export class SchemaError extends Error {
  override name = "SchemaError";
}

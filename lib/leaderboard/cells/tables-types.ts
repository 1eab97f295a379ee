import type { Segment } from "../../json/path";
import type { Verdict } from "../../scoring";
import type { CellQuery } from "./types";

/** The key of the form. No list has it, since theirs end in brackets. */
export const FORM = "fields";

/** Rows are sent in blocks of so many. The form's are its fields. */
export const blockOf = (table: string) => (table === FORM ? 300 : 50);

export interface BriefCell {
  /** Its place among all the document's cells. */
  index: number;
  column: number;
  /** Cut short. Null where the ground truth has no such cell. */
  expected: string | null;
  /** One for each run that has it wrong. */
  faults?: { run: number; verdict: Exclude<Verdict, "correct">; given: string | null }[];
}

export interface TableRow {
  segments: Segment[];
  /** Its number, such as 3.2 in a list inside a list. A field of the form has its title. */
  label: string;
  /** In the form, the title of the object that holds the field. */
  group?: string;
  /** Where every run lacks the row, or one has made it up. */
  unpaired?: "missing" | "invented";
  cells: BriefCell[];
}

export interface TableColumn {
  /** What a cell's path adds to its row's. */
  segments: Segment[];
  title: string;
  /** The length of its longer values. */
  characters: number;
  isNumeric: boolean;
}

export interface TableView {
  /** Its rows' path without indexes, such as `rows[]`. The form has its own. */
  key: string;
  title: string;
  columns: TableColumn[];
  /** How many rows it has, and how many of them the query keeps. */
  size: number;
  total: number;
  faultyRows: number;
  missingRows: number;
  inventedRows: number;
  offset: number;
  rows: TableRow[];
}

/** A cell's place among the rows that a query keeps. */
export interface Cursor {
  table: string;
  row: number;
  column: number;
}

export interface TablesQuery extends Pick<CellQuery, "verdict" | "search"> {
  /** Gives only this table, with the block of rows that starts at `offset`. */
  table?: string;
  offset?: number;
  /** Finds the cell with this index or, with `step`, the faulty one after or before it. */
  cell?: number;
  step?: "next" | "previous";
}

export interface TablesView {
  tables: TableView[];
  /** Tables that match, but are too many to list. */
  unlisted: number;
  /** The cell that was asked for, or else the first that a filter matches. */
  found: (Cursor & { index: number }) | null;
}

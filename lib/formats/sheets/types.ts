import type { Branch, Sign } from "../../scoring";
import type { Reading } from "../predictions/types";

/** What a workbook holds behind the text that a cell shows. A date is in ISO 8601. */
export type Stored = number | boolean | { date: string } | { formula: string };

export interface Row {
  /** As they show. An empty cell is "". */
  cells: string[];
  /** By column. Only a workbook has any. */
  stored?: Record<number, Stored>;
  /** Such as `gold.csv, line 3`. */
  where: string;
}

export interface Table {
  header: Row;
  /** Those below the header, empty ones included. */
  rows: Row[];
  /** None in a workbook. */
  delimiter?: string;
  /** A workbook's tab. */
  tab?: string;
}

/** A workbook's tab. */
export interface Tab {
  name: string;
  rows: Row[];
}

/** A document's value in a sheet, and what reading it decided. */
export interface SheetReading extends Reading {
  /** The columns that fill no field. */
  passedOver: string[];
  /** Such as `Qty → lines[].qty`, for headings that are not a field's path. */
  guessedColumns: string[];
  fieldsWithoutColumn: string[];
  /** How the sheet writes dates and sums, which their values no longer show. */
  signs: Sign[];
}

/** One document's rows. */
export interface SheetRows {
  where: string;
  /** All that decides what they are read as. */
  source(): string;
  read(root: Branch[]): SheetReading;
}

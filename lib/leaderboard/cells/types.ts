import type { Segment } from "../../json/path";
import type { MistakeKind } from "../../mistakes/kinds";
import type { Box, Verdict } from "../../scoring";

export interface Mark {
  page: number;
  bbox: Box | null;
  coarse?: boolean;
}

export interface ValueView {
  path: string;
  /** As JSON, so that "1" and 1 look different. */
  text: string;
  places: Mark[];
}

export interface AnswerView {
  /** Null where neither this system nor the gold has the cell. */
  verdict: Verdict | null;
  /** Null unless the cell is faulty. */
  kind: MistakeKind | null;
  predicted: ValueView | null;
  /** The score that the system gave its value, if any. */
  confidence?: number;
  /** Why the verdict is what it is, in words. Null where the two values are the same. */
  reason: string | null;
  grounding: { word: boolean | null; page: boolean; iou: number | null; reason: string } | null;
}

export interface CellRow {
  /** Its place among all the document's cells. */
  index: number;
  path: string;
  gold: (ValueView & { segments: Segment[]; alternates: string[]; established: string }) | null;
  /** One for each submission asked for. */
  answers: AnswerView[];
  /** How the ground truth breaks its own schema here, if it does. */
  schemaFault?: string;
  /** Stands for a run of whole records that are missing, or invented. */
  group?: { records: number; cells: number; lastPath: string };
}

export interface CellQuery {
  verdict?: Verdict | "faulty" | "disagreement";
  search?: string;
  /** Only the cell with exactly this path. */
  path?: string;
  /** Lists the cells of missing and invented records one by one. */
  expand?: boolean;
  /** Only cells with evidence or a citation on this page of the PDF. */
  page?: number;
  /** Gives the window that holds the cell with this index, in place of `offset`. */
  around?: number;
  /** Gives long values whole. */
  whole?: boolean;
  offset: number;
  limit: number;
}

export interface CellWindow {
  rows: CellRow[];
  offset: number;
  total: number;
  /** Over all the document's cells, for each submission. */
  counts: Record<Verdict, number>[];
}

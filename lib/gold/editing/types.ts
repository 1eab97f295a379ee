import type { Segment } from "../../json/path";
import type { Json } from "../../json/value";
import type { Box } from "../../scoring";
import type { Cited } from "../dispute";

/**
 * `segments` always address the document as it was before any edit. `by` is the reviewer's name.
 */
export type GoldEdit = { segments: Segment[]; by: string } & (
  | /** The citations become the evidence of cells that have none. */
    { kind: "set"; value: Json; citations?: Cited[] }
  | { kind: "blank" }
  | { kind: "alternate"; value: Json }
  /**
   * The record goes before the one with the last segment's index; the list's length puts it last.
   */
  | { kind: "add record"; value: Json; citations?: Cited[] }
  /** `record` is what is ruled out, so that it is not proposed again. */
  | { kind: "remove record"; record?: Json }
  /** Replaces the cell's places. Without a box, the evidence is the page. */
  | { kind: "box"; page: number; bbox: Box | null }
  /** The gold is right as it stands. */
  | { kind: "confirm" }
  /** A proposed record is not in the document. There is no cell to mark, so nothing changes. */
  | { kind: "dismiss"; record?: Json }
);

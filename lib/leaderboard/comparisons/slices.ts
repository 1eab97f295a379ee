import { setImmediate } from "node:timers/promises";
import { axisOf } from "../../formats/names/tags";
import type { Catalog, Part, Slice, TagInfo } from "../scores/catalog";
import type { Entry } from "../rankings/entries";
import { entryOn, type Found } from "./find-contenders";

const MAX_VALUES_AN_AXIS = 20;

/** The slices within one, with the largest values of each axis in the catalog's order. */
export function partsOf(catalog: Catalog, slice: Slice): Part[] {
  return catalog.axes.flatMap((axis) => {
    const values = catalog.parts(slice, axis);
    const bySize = values.toSorted((a, b) => (b.documents ?? 0) - (a.documents ?? 0));
    const largest = new Set(bySize.slice(0, MAX_VALUES_AN_AXIS));
    return values.filter((value) => largest.has(value));
  });
}

/** A slice as a sentence names it: "long documents", "Finance documents". */
export const documentsOf = ({ tag, label }: Pick<TagInfo, "tag" | "label">) =>
  `${axisOf(tag) === "length" ? label.toLowerCase() : label} documents`;

export interface SliceRow extends TagInfo {
  /** The tags that lead to it from the slice in view. */
  tags: string[];
  /** Null for one that has no figures there, or attempted none of its documents. */
  entries: (Entry | null)[];
}

/** The slices on which at least two contenders have figures. */
export async function compareSlices(
  { standings, contenders }: Found,
  slice: Slice,
  hold: (part: Slice) => Slice,
): Promise<SliceRow[]> {
  const rows: SliceRow[] = [];
  for (const { slice: whole, ...value } of partsOf(standings.catalog, slice)) {
    const part = hold(whole);
    const entries = contenders
      .map((contender) => entryOn(standings, contender, part))
      .map((entry) => (entry?.attempted === 0 ? null : entry));
    const known = entries.filter((entry) => entry !== null);
    const documents = part.positions.length || (known[0]?.documents ?? null);
    if (known.length > 1) rows.push({ ...value, documents, tags: part.tags, entries });
    // Other requests get their turn between slices.
    await setImmediate();
  }
  return rows;
}

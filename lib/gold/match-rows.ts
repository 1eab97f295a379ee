import { addTo } from "../group-by";
import { entriesOf } from "../json/path";
import { canonicalJson, type Json } from "../json/value";

/** A value that more rows than this have does not help to tell which row is which. */
const MAX_ROWS_OF_A_VALUE = 8;

function valuesOf(value: Json, field = ""): string[] {
  if (value === null) return [];
  if (typeof value !== "object") return [`${field}\n${canonicalJson(value)}`];
  return entriesOf(value).flatMap(([key, child]) =>
    valuesOf(child, typeof key === "number" ? field : `${field}.${key}`),
  );
}

function indexBy<T>(
  rows: Iterable<number>,
  keysOf: (row: number) => Iterable<T>,
): Map<T, number[]> {
  const index = new Map<T, number[]>();
  for (const row of rows) for (const key of keysOf(row)) addTo(index, key, row);
  return index;
}

/**
 * For each former row, its index now, or -1. Equal rows find each other first; a changed row is
 * then the one with which it shares most values, and at least half. This is not the scorer's
 * pairing, which forgives what a list of changes must show, and needs one schema for both sides.
 */
export function matchRows(before: Json[], after: Json[]): number[] {
  const partners = new Array<number>(before.length).fill(-1);
  const free = new Set(after.keys());
  function take(row: number, other: number): void {
    partners[row] = other;
    free.delete(other);
  }

  const equal = indexBy([...free].reverse(), (row) => [canonicalJson(after[row]!)]);
  before.forEach((value, row) => {
    const other = equal.get(canonicalJson(value))?.pop();
    if (other !== undefined) take(row, other);
  });
  if (!free.size) return partners;

  const values = new Map([...free].map((row) => [row, new Set(valuesOf(after[row]!))]));
  const byValue = indexBy(free, (row) => values.get(row)!);
  let next = 0;
  before.forEach((value, row) => {
    if (partners[row] === -1) {
      const own = new Set(valuesOf(value));
      const rare = [...own]
        .map((each) => byValue.get(each) ?? [])
        .filter((rows) => rows.length <= MAX_ROWS_OF_A_VALUE);
      let best = -1;
      let most = 0;
      for (const other of new Set([next, ...rare.flat()])) {
        if (!free.has(other)) continue;
        const theirs = values.get(other)!;
        const shared = [...own].filter((each) => theirs.has(each)).length;
        if (shared <= most || 2 * shared < Math.min(own.size, theirs.size)) continue;
        best = other;
        most = shared;
      }
      if (best >= 0) take(row, best);
    }
    if (partners[row] !== -1) next = partners[row]! + 1;
  });

  // A lone value shares nothing with its correction, so it goes by its place.
  const isLone = (value: Json) => valuesOf(value).length <= 1;
  before.forEach((value, row) => {
    if (row > 0 && partners[row - 1] === -1) return;
    const other = row === 0 ? 0 : partners[row - 1]! + 1;
    if (partners[row] === -1 && free.has(other) && isLone(value) && isLone(after[other]!))
      take(row, other);
  });
  return partners;
}

import type { Lists, RowTokens } from "./tokens";

function countTokens({ starts, ends, items }: Lists, rows: number[], sizes: Int32Array): void {
  for (let next = 0; next < rows.length; next++) {
    const row = rows[next]!;
    for (let at = starts[row]!, end = ends[row]!; at < end; at++) sizes[items[at]!]!++;
  }
}

/** Turns sizes into starts, and returns their sum. */
function accumulate(sizes: Int32Array): number {
  let total = 0;
  for (let token = 0; token < sizes.length; token++) {
    const size = sizes[token]!;
    sizes[token] = total;
    total += size;
  }
  return total;
}

function fileRows({ starts, ends, items }: Lists, rows: number[], index: Lists): void {
  const { items: entries, ends: filled } = index;
  for (let next = 0; next < rows.length; next++) {
    const row = rows[next]!;
    for (let at = starts[row]!, end = ends[row]!; at < end; at++)
      entries[filled[items[at]!]!++] = row;
  }
}

/** For each token, the given predicted rows that have it, in the order given. */
export function invert({ count, predicted }: RowTokens, rows: number[]): Lists {
  const starts = new Int32Array(count);
  countTokens(predicted, rows, starts);
  const items = new Int32Array(accumulate(starts));
  const index = { starts, ends: starts.slice(), items };
  fileRows(predicted, rows, index);
  return index;
}

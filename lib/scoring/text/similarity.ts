import { ROUNDING, type Work } from "../work";

const BINS = 32;
// One comparison may take this many steps: enough for 20,000 differences in a text of any length.
const COMPARISON_BUDGET = 3e8;

/** A text prepared for many comparisons. */
export interface Letters {
  points: Uint32Array;
  histogram: Int32Array;
}

export function toLetters(text: string): Letters {
  const storage = new Uint32Array(BINS + text.length);
  let end = BINS;
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at)!;
    if (point > 0xffff) at++;
    storage[end++] = point;
    storage[point % BINS]!++;
  }
  return {
    points: storage.subarray(BINS, end),
    histogram: new Int32Array(storage.buffer, 0, BINS),
  };
}

/**
 * Whether 2 × longest common subsequence / total length reaches the threshold. That holds when at
 * most (1 − threshold) × total length insertions and deletions turn one text into the other.
 */
export function isSimilar(a: Letters, b: Letters, threshold: number, work: Work): boolean {
  const total = a.points.length + b.points.length;
  const allowed = Math.floor((1 - threshold + ROUNDING) * total);
  if (Math.abs(a.points.length - b.points.length) > allowed) return false;
  let unavoidable = 0;
  work.steps += 4;
  for (let bin = 0; bin < BINS; bin++) {
    unavoidable += Math.abs(a.histogram[bin]! - b.histogram[bin]!);
    if (unavoidable > allowed) return false;
  }
  return allowed >= total || withinEdits(a.points, b.points, allowed, work);
}

let furthest = new Int32Array(256);

/** Myers' greedy search: after d edits, `furthest` holds how far into `a` each diagonal reaches. */
function withinEdits(a: Uint32Array, b: Uint32Array, allowed: number, work: Work): boolean {
  const centre = Math.min(allowed, Math.ceil(Math.sqrt(2 * COMPARISON_BUDGET))) + 2;
  if (furthest.length <= 2 * centre) furthest = new Int32Array(2 * centre + 1);
  furthest[centre + 1] = 0;
  const limit = work.steps + COMPARISON_BUDGET;
  for (let edits = 0; edits <= allowed; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const at = centre + diagonal;
      const inserts =
        diagonal === -edits || (diagonal !== edits && furthest[at - 1]! < furthest[at + 1]!);
      const start = inserts ? furthest[at + 1]! : furthest[at - 1]! + 1;
      let x = start;
      while (x < a.length && x - diagonal < b.length && a[x] === b[x - diagonal]) x++;
      work.steps += 1 + x - start;
      if (x >= a.length && x - diagonal >= b.length) return true;
      furthest[at] = x;
    }
    if (work.steps > limit) {
      work.exact = false;
      break;
    }
  }
  return false;
}

import type { Reading } from "../column";
import { canonicalJson, type Json } from "../json";
import type { Cell, Tree } from "../tree";

/** A 60-bit hash in two halves, each a small integer. */
interface Hash {
  hashHigh: number;
  hashLow: number;
}

const HALF = 0x3fffffff;
const bits = new Float64Array(1);
const words = new Int32Array(bits.buffer);

function mix(value: number, salt: number): number {
  let hash = Math.imul(value ^ salt, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) & HALF;
}

function hashValue(value: Json, into: Hash): Hash {
  let high = 0x2545f491;
  let low = 0x1b873593;
  if (typeof value === "number") {
    bits[0] = value + 0;
    high = mix(words[0]!, high) + words[1]!;
    low = mix(words[1]!, low) + words[0]!;
  } else {
    const text = typeof value === "string" ? value : `\0${canonicalJson(value)}`;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      high = Math.imul(high ^ code, 0x01000193);
      low = Math.imul(low + code, 0x5bd1e995) ^ (low >>> 15);
    }
  }
  into.hashHigh = mix(high, 1) | 1;
  into.hashLow = mix(low, 2);
  return into;
}

const hashReading = (reading: Reading): Hash => (reading.hashHigh ? reading : hashValue(reading.key, reading));
const valueOf = (cell: Cell) => hashReading(cell.reading);

/** Everything besides its value that can change how a cell scores. */
function contextOf(cell: Cell): Hash {
  const places = (cell.places ?? []).map(({ page, bbox, coarse }) => `${page} ${bbox} ${coarse}`).sort();
  const alternates = (cell.alternates ?? []).map((reading) => canonicalJson(reading.key)).sort();
  const comparisons = cell.comparisons.map((comparison) => comparison.matcher.name ?? "");
  return hashValue([places, alternates, comparisons].join("|"), { hashHigh: 0, hashLow: 0 });
}

/** Sums over the cells, so the order of nested rows does not count. Each cell is salted with the keys above it. */
function hashTree(tree: Tree | undefined, salt: number, hashCell: (cell: Cell) => Hash, sum: Hash): void {
  if (!tree) return;
  if (tree.kind === "cell") {
    const { hashHigh, hashLow } = hashCell(tree);
    sum.hashHigh = (sum.hashHigh + mix(hashHigh, salt)) & HALF;
    sum.hashLow = (sum.hashLow + mix(hashLow, salt)) & HALF;
  } else if (tree.kind === "group") {
    for (let slot = 0; slot < tree.children.length; slot++)
      hashTree(tree.children[slot], mix(salt, slot + 1), hashCell, sum);
  } else if (tree.kind === "dictionary") {
    for (const [key, child] of tree.entries)
      hashTree(child, mix(salt, hashValue(key, { hashHigh: 0, hashLow: 0 }).hashLow), hashCell, sum);
  } else {
    for (const item of tree.kind === "list" ? tree.items : tree.readings) {
      const row = { hashHigh: 0, hashLow: 0 };
      hashTree(item, 0, hashCell, row);
      if (!item) continue;
      sum.hashHigh = (sum.hashHigh + mix(row.hashHigh, salt + 1)) & HALF;
      sum.hashLow = (sum.hashLow + mix(row.hashLow, salt + 1)) & HALF;
    }
  }
}

function fingerprint(tree: Tree, hashCell: (cell: Cell) => Hash): number {
  const sum = { hashHigh: 0, hashLow: 0 };
  hashTree(tree, 0, hashCell, sum);
  return sum.hashHigh * 2 ** 23 + (sum.hashLow >>> 7);
}

/** A cell's value and context together, so that swapping the citations of two nested rows changes the hash. */
function wholeOf(cell: Cell): Hash {
  const [value, context] = [valueOf(cell), contextOf(cell)];
  return { hashHigh: mix(value.hashHigh, context.hashHigh), hashLow: mix(value.hashLow, context.hashLow) };
}

export interface Row {
  tree: Tree;
  /** Its index in the list as written. */
  index: number;
  /** A hash of its values, comparable across the two sides. */
  values: number;
  /** Among rows with equal values, a hash that includes evidence or citations. */
  whole: number;
}

/** The rows that have cells, in an order that depends only on their content. This is what makes ties independent of row order. */
export function canonicalRows(items: (Tree | undefined)[]): Row[] {
  const rows: Row[] = [];
  items.forEach((tree, index) => tree && rows.push({ tree, index, values: fingerprint(tree, valueOf), whole: -1 }));
  const whole = (row: Row) => (row.whole < 0 ? (row.whole = fingerprint(row.tree, wholeOf)) : row.whole);
  return rows.sort((a, b) => a.values - b.values || whole(a) - whole(b));
}

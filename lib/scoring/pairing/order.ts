import { addHash, emptyHash, hashNumber, hashValue, saltOf, type Hash } from "../hash";
import { childrenOf, type Cell, type Tree } from "../tree";

const PRESORT_FROM = 200;

/** Everything besides its value that can change how a cell scores. */
function addContext({ places, alternates, comparisons, shape }: Cell, sum: Hash): void {
  for (const { page, bbox, coarse } of places ?? []) {
    const place = emptyHash();
    for (const number of [page!, coarse ? 1 : 0, ...(bbox ?? [])])
      hashValue(number, place.low, place);
    addHash(sum, place, 1);
  }
  for (const alternate of alternates ?? []) addHash(sum, alternate, 2);
  if (comparisons !== shape.shared) for (const { token } of comparisons) addHash(sum, token, 3);
}

function hasContext(tree: Tree | undefined): boolean {
  if (!tree) return false;
  if (tree.kind === "cell")
    return !!(tree.places ?? tree.alternates) || tree.comparisons !== tree.shape.shared;
  return (tree.kind === "group" ? tree.children : [...childrenOf(tree)]).some(hasContext);
}

function wholeHash(tree: Tree): Hash {
  const sum = emptyHash();
  if (tree.kind === "cell") {
    addHash(sum, tree.reading, 0);
    addContext(tree, sum);
  } else if (tree.kind === "dictionary") {
    for (const [key, child] of tree.entries) addHash(sum, wholeHash(child), saltOf(key));
  } else {
    const ordered =
      tree.kind === "group" ? Infinity : tree.kind === "list" ? (tree.shape.fixed ?? 0) : 0;
    let slot = 0;
    for (const child of childrenOf(tree)) {
      slot++;
      if (child) addHash(sum, wholeHash(child), slot <= ordered ? slot : 0);
    }
  }
  return sum;
}

/** The rows of a list that have cells, in an order that depends only on their content. */
export interface Rows {
  trees: Tree[];
  /** Each row's index in the list as written. */
  indexes: number[];
  /** A hash of each row's values, ascending, and comparable across the two sides. */
  values: number[];
  /**
   * Where another row has the same values, a hash that includes evidence or citations, or 0 without
   * any; else -1.
   */
  wholes: number[];
}

/**
 * Nearly sorts indexes by their 53-bit hashes. An index in the low bits of its hash lets the engine
 * sort plain numbers.
 */
function presort(indexes: number[], hashes: number[]): void {
  const room = 2 ** Math.ceil(Math.log2(hashes.length));
  const packed = new Float64Array(indexes.length);
  for (let at = 0; at < packed.length; at++)
    packed[at] = Math.floor(hashes[indexes[at]!]! / room) * room + indexes[at]!;
  packed.sort();
  for (let at = 0; at < packed.length; at++)
    indexes[at] = (packed[at]! - Math.floor(packed[at]! / room) * room) | 0;
}

export function canonicalRows(items: (Tree | undefined)[]): Rows {
  const values = items.map((tree) => (tree ? hashNumber(tree.hash) : -1));
  const wholes = items.map(() => -1);
  const whole = (index: number) =>
    wholes[index]! < 0
      ? (wholes[index] = hasContext(items[index]) ? hashNumber(wholeHash(items[index]!)) : 0)
      : wholes[index]!;
  const indexes: number[] = [];
  for (let index = 0; index < items.length; index++) if (items[index]) indexes.push(index);
  if (indexes.length > PRESORT_FROM) presort(indexes, values);
  indexes.sort((a, b) =>
    values[a]! < values[b]! ? -1 : values[a]! > values[b]! ? 1 : whole(a) - whole(b),
  );
  return {
    indexes,
    trees: indexes.map((index) => items[index]!),
    values: indexes.map((index) => values[index]!),
    wholes: indexes.map((index) => wholes[index]!),
  };
}

export function someRows({ trees, indexes, values, wholes }: Rows, rows: number[]): Rows {
  const pick = <T>(all: T[]) => rows.map((row) => all[row]!);
  return { trees: pick(trees), indexes: pick(indexes), values: pick(values), wholes: pick(wholes) };
}

/** One row for each run of rows that score alike against any other. */
export interface DistinctRows extends Rows {
  /** Where each run starts among all the rows, and its length. */
  firsts: number[];
  counts: number[];
  total: number;
}

export function distinctRows(rows: Rows): DistinctRows {
  const { trees, values, wholes } = rows;
  const firsts: number[] = [];
  const counts: number[] = [];
  const total: number = trees.length;
  for (let row = 0; row < total; row++) {
    if (row > 0 && values[row] === values[row - 1] && wholes[row] === wholes[row - 1])
      counts[counts.length - 1]!++;
    else {
      firsts.push(row);
      counts.push(1);
    }
  }
  return { ...(firsts.length === total ? rows : someRows(rows, firsts)), firsts, counts, total };
}

import { addHash, emptyHash, hashNumber, hashValue, saltOf, type Hash } from "../hash";
import { childrenOf, type Cell, type Tree } from "../tree";

/** Everything besides its value that can change how a cell scores. */
function addContext({ places, alternates, comparisons, shape }: Cell, sum: Hash): void {
  for (const { page, bbox, coarse } of places ?? []) {
    const place = emptyHash();
    for (const number of [page!, coarse ? 1 : 0, ...(bbox ?? [])]) hashValue(number, place.low, place);
    addHash(sum, place, 1);
  }
  for (const alternate of alternates ?? []) addHash(sum, alternate, 2);
  if (comparisons !== shape.shared) for (const { token } of comparisons) addHash(sum, token, 3);
}

function wholeHash(tree: Tree): Hash {
  const sum = emptyHash();
  if (tree.kind === "cell") {
    addHash(sum, tree.reading, 0);
    addContext(tree, sum);
  } else if (tree.kind === "dictionary") {
    for (const [key, child] of tree.entries) addHash(sum, wholeHash(child), saltOf(key));
  } else {
    for (const child of childrenOf(tree)) if (child) addHash(sum, wholeHash(child), 4);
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
  /** Where another row has the same values, a hash that includes evidence or citations; else -1. */
  wholes: number[];
}

export function canonicalRows(items: (Tree | undefined)[]): Rows {
  const values = items.map((tree) => (tree ? hashNumber(tree.hash) : -1));
  const wholes = items.map(() => -1);
  const whole = (index: number) =>
    wholes[index]! < 0 ? (wholes[index] = hashNumber(wholeHash(items[index]!))) : wholes[index]!;
  const indexes: number[] = [];
  for (let index = 0; index < items.length; index++) if (items[index]) indexes.push(index);
  indexes.sort((a, b) => (values[a]! < values[b]! ? -1 : values[a]! > values[b]! ? 1 : whole(a) - whole(b)));
  return {
    indexes,
    trees: indexes.map((index) => items[index]!),
    values: indexes.map((index) => values[index]!),
    wholes: indexes.map((index) => wholes[index]!),
  };
}

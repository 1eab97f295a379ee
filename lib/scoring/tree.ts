import type { Column, Comparison, Position, Reading, Side } from "./column";
import type { Json } from "./json";
import type { Evidence } from "./types";

/**
 * A rulebook turns each side of a document into a tree of cells. Two nodes are compared only when
 * they have the same `shape`; `size` counts the cells in and below a node.
 */
export type Tree = Cell | Group | Dictionary | List | Choice;

export class Cell {
  readonly kind = "cell";
  readonly size = 1;
  readonly reading: Reading;
  /** Evidence on the gold side, citations on the predicted side. Each has a page. */
  places: Evidence[] | undefined = undefined;
  alternates: Reading[] | undefined = undefined;
  comparisons: Comparison[];

  constructor(
    readonly shape: Column,
    readonly value: Json,
    side: Side,
  ) {
    this.reading = shape.read(value);
    this.comparisons = shape.shared;
    if (side === "gold") this.reading.goldCells++;
  }
}

export class GroupShape {
  readonly slots: Map<string, number>;

  constructor(readonly keys: string[]) {
    this.slots = new Map(keys.map((key, slot) => [key, slot]));
  }
}

function sizeOf(trees: Iterable<Tree | undefined>): number {
  let size = 0;
  for (const tree of trees) if (tree) size += tree.size;
  return size;
}

/** An object with declared properties. Its children lie in the order of its shape's keys. */
export class Group {
  readonly kind = "group";
  readonly size: number;

  constructor(
    readonly shape: GroupShape,
    readonly children: (Tree | undefined)[],
  ) {
    this.size = sizeOf(children);
  }
}

/** An object whose keys are data. */
export class Dictionary {
  readonly kind = "dictionary";
  readonly size: number;

  constructor(
    readonly shape: object,
    readonly entries: Map<string, Tree>,
  ) {
    this.size = sizeOf(entries.values());
  }
}

/** A list whose items are paired. An item without cells is undefined, and keeps its index. */
export class List {
  readonly kind = "list";
  readonly size: number;

  constructor(
    readonly shape: Position,
    readonly items: (Tree | undefined)[],
    /** The shape in which the unpaired items of the other side are counted, if not in their own. */
    readonly countsOthersAs?: object,
  ) {
    this.size = sizeOf(items);
  }
}

/** A predicted value read in several ways, because the gold that it meets picks the branch. The first is its own. */
export class Choice {
  readonly kind = "choice";
  readonly size: number;

  constructor(readonly readings: (Shaped | undefined)[]) {
    this.size = Math.max(...readings.map((reading) => reading?.size ?? 0));
  }
}

export type Shaped = Exclude<Tree, Choice>;

/** The reading of a node in the given shape if it has one, else its own. */
export function asShape(tree: Tree | undefined, shape: object | undefined): Shaped | undefined {
  if (tree?.kind !== "choice") return tree;
  return tree.readings.find((reading) => reading && reading.shape === shape) ?? tree.readings[0];
}

export function childrenOf(tree: Exclude<Tree, Cell>): Iterable<Tree | undefined> {
  switch (tree.kind) {
    case "group":
      return tree.children;
    case "dictionary":
      return tree.entries.values();
    case "list":
      return tree.items;
    case "choice":
      return tree.readings;
  }
}

export function eachCell(tree: Tree | undefined, visit: (cell: Cell) => void): void {
  if (!tree) return;
  if (tree.kind === "cell") visit(tree);
  else for (const child of childrenOf(tree)) eachCell(child, visit);
}

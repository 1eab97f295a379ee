import { Slots } from "../json/slots";
import type { Json } from "../json/value";
import type { Column, Comparison, ListShape, Reading, Side } from "./column";
import { addHash, saltOf, type Hash } from "./hash";
import type { Evidence } from "./types";

/**
 * A rulebook turns each side of a document into a tree of cells. Two nodes are compared only when
 * they have the same `shape`; `size` counts the cells in and below a node.
 */
export type Tree = Cell | Group | Dictionary | List | Choice;

/** In place of a score: the value came from the schema's default, and not from the prediction. */
export const FILLED = -1;

// There are millions of cells. So what is the same for all of them lives on the prototype, and
// their fields are only declared, which spares each of them a first pass that sets every field to
// undefined.
export class Cell {
  declare readonly kind: "cell";
  declare readonly size: number;
  declare readonly hasList: boolean;
  declare readonly shape: Column;
  declare readonly value: Json;
  declare readonly reading: Reading;
  /** Evidence on the gold side, citations on the predicted side. Each has a page. */
  declare places: Evidence[] | undefined;
  declare alternates: Reading[] | undefined;
  declare comparisons: Comparison[];
  /** The confidence in a predicted cell, from 0 to 1, or `FILLED`. */
  declare score: number | undefined;

  static {
    Object.assign(this.prototype, { kind: "cell", size: 1, hasList: false });
  }

  constructor(shape: Column, value: Json, side: Side, reading = shape.read(value, side)) {
    this.shape = shape;
    this.value = value;
    this.reading = reading;
    this.places = undefined;
    this.alternates = undefined;
    this.comparisons = shape.shared;
    this.score = undefined;
  }

  get hash(): Hash {
    return this.reading;
  }
}

/** The sides to which nothing will be attached, so that equal values of a column are one cell. */
export type Shares = Record<Side, boolean>;

export function cellOf(shape: Column, value: Json, side: Side, shares: Shares): Cell {
  const reading = shape.read(value, side);
  if (!(side === "gold" ? shares.gold : shares.predicted))
    return new Cell(shape, value, side, reading);
  const { cell } = reading;
  if (cell?.value !== value) return (reading.cell = new Cell(shape, value, side, reading));
  return cell;
}

class Parent implements Hash {
  declare size: number;
  declare hasList: boolean;
  declare high: number;
  declare low: number;

  constructor() {
    this.size = 0;
    this.hasList = false;
    this.high = 0;
    this.low = 0;
  }

  /** Of the values below it, whatever their order. */
  get hash(): Hash {
    return this;
  }
}

function adopt(parent: Parent, child: Tree | undefined, salt: number): void {
  if (!child) return;
  parent.size += child.size;
  parent.hasList ||= child.hasList;
  addHash(parent, child.hash, salt);
}

export class GroupShape extends Slots {
  readonly longestKey = this.keys.reduce((most, key) => Math.max(most, key.length), 0);
}

/** An object with declared properties. Its children lie in the order of its shape's keys. */
export class Group implements Hash {
  declare readonly kind: "group";
  declare readonly shape: GroupShape;
  declare readonly children: (Tree | undefined)[];
  declare size: number;
  declare hasList: boolean;
  declare high: number;
  declare low: number;

  static {
    Object.assign(this.prototype, { kind: "group" });
  }

  get hash(): Hash {
    return this;
  }

  constructor(shape: GroupShape, children: (Tree | undefined)[]) {
    this.shape = shape;
    this.children = children;
    this.size = 0;
    this.hasList = false;
    this.high = 0;
    this.low = 0;
    for (let slot = 0; slot < children.length; slot++) {
      const child = children[slot];
      if (child?.kind === "cell") {
        this.size++;
        addHash(this, child.reading, 4 + slot);
      } else adopt(this, child, 4 + slot);
    }
  }
}

/** An object whose keys are data. */
export class Dictionary extends Parent {
  readonly kind = "dictionary";
  readonly longestKey: number = 0;
  readonly keys: string[];
  readonly children: Tree[];

  constructor(
    readonly shape: object,
    readonly entries: Map<string, Tree>,
  ) {
    super();
    this.keys = [...entries.keys()];
    this.children = [...entries.values()];
    for (const [key, child] of entries) {
      adopt(this, child, saltOf(key));
      this.longestKey = Math.max(this.longestKey, key.length);
    }
  }
}

/** A list whose items are paired. An item without cells is undefined, and keeps its index. */
export class List extends Parent {
  readonly kind = "list";

  constructor(
    readonly shape: ListShape,
    readonly items: (Tree | undefined)[],
    /** The shape in which the unpaired items of the other side are counted, if not in their own. */
    readonly countsOthersAs?: object,
  ) {
    super();
    const { fixed = 0 } = shape;
    for (let at = 0; at < items.length; at++) adopt(this, items[at], at < fixed ? 4 + at : 2);
    this.hasList = true;
  }
}

/**
 * A predicted value read in several ways, because the gold that it meets picks the branch. The
 * first is its own.
 */
export class Choice extends Parent {
  readonly kind = "choice";

  constructor(readonly readings: (Shaped | undefined)[]) {
    super();
    for (const reading of readings) adopt(this, reading, 3);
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
    case "dictionary":
      return tree.children;
    case "list":
      return tree.items;
    case "choice":
      return tree.readings;
  }
}

export function eachCell(tree: Tree | undefined, visit: (cell: Cell) => void): void {
  if (!tree) return;
  if (tree.kind === "cell") visit(tree);
  else if (tree.kind === "group") {
    const { children } = tree;
    for (let slot = 0; slot < children.length; slot++) {
      const child = children[slot];
      if (child?.kind === "cell") visit(child);
      else eachCell(child, visit);
    }
  } else for (const child of childrenOf(tree)) eachCell(child, visit);
}

import { childField } from "../../json/path";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { Column, type Position, type Side } from "../column";
import type { Rulebook } from "../rulebook";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../schema/resolve";
import { Cell, Dictionary, FILLED, Group, GroupShape, List, sharedCell, type Tree } from "../tree";
import { NORMALIZERS } from "./normalizers";
import { FUZZY_FIELDS, normalizeValue } from "./values";

type Reader = (value: Json, side: Side) => Tree | undefined;
/** Reads one property from its object, taking the default for a missing key. */
type PropertyReader = (object: JsonObject, side: Side) => Tree | undefined;

const IGNORED_KEY = "_provenance";
const EMPTY: JsonObject = {};

/** The schema decides the shape, never the value. */
export class UnifiedRulebook implements Rulebook {
  inventedKeys = 0;
  readonly read: Reader;
  private isFilling = false;

  constructor(
    schema: Json,
    /** The sides whose equal cells may be one object. */
    private readonly shares: Partial<Record<Side, boolean>> = {},
  ) {
    const branches = rootBranches(schema);
    const isList = branchesOfType(branches, "array").length > 0;
    this.read = isList
      ? this.compile(branches, "", { field: "", order: [] })
      : this.compileRoot(propertiesOf(branches));
  }

  normalizer(name: string) {
    return NORMALIZERS.get(name);
  }

  /** At the root alone, each undeclared key is a cell of the side that has it. */
  private compileRoot(properties: Map<string, Branch[]>): Reader {
    const declared = this.compileProperties(properties, { field: "", order: [] });
    const inGold = new Map<string, Column>();
    const order = [properties.size];
    const invented = new Column({ field: "(undeclared keys)", order });
    return (value, side) => {
      const object = isObject(value) ? value : EMPTY;
      const entries = new Map<string, Tree>();
      for (const [key, read] of declared) {
        const tree = read(object, side);
        if (tree) entries.set(key, tree);
      }
      for (const key of Object.keys(object)) {
        if (declared.has(key) || key === IGNORED_KEY) continue;
        if (side === "gold")
          inGold.set(key, new Column({ field: key, order }, FUZZY_FIELDS.get(key), normalizeValue));
        else this.inventedKeys++;
        entries.set(key, new Cell(inGold.get(key) ?? invented, object[key]!, side));
      }
      return new Dictionary(declared, entries);
    };
  }

  private compileProperties(
    properties: Map<string, Branch[]>,
    parent: Position,
  ): Map<string, PropertyReader> {
    const readers = new Map<string, PropertyReader>();
    for (const [key, branches] of properties) {
      if (key === IGNORED_KEY) continue;
      const position = {
        field: childField(parent.field, key),
        order: [...parent.order, readers.size],
      };
      const [fallback] = branches.flatMap((branch) => branch.keyword("default"));
      // Compiled on first use, since references can describe far more than a document holds.
      let read: Reader | undefined;
      readers.set(key, (object, side) => {
        const isGiven = Object.hasOwn(object, key);
        const value = isGiven ? object[key] : fallback;
        if (value === undefined) return undefined;
        read ??= this.compile(branches, key, position);
        return isGiven || side === "gold" ? read(value, side) : this.fill(read, value);
      });
    }
    return readers;
  }

  /** Reads a default in the prediction's place, so that its cells are marked as filled. */
  private fill(read: Reader, fallback: Json): Tree | undefined {
    const wasFilling = this.isFilling;
    this.isFilling = true;
    const tree = read(fallback, "predicted");
    this.isFilling = wasFilling;
    return tree;
  }

  private compile(branches: Branch[], name: string, position: Position): Reader {
    const lists = branchesOfType(branches, "array");
    const items = lists.flatMap((list) => list.items());
    if (branchesOfType(items, "object").length && !branchesOfType(items, "array").length) {
      const readRow = this.compileGroup(propertiesOf(items), {
        ...position,
        field: `${position.field}[]`,
      });
      return (value, side) =>
        new List(position, Array.isArray(value) ? value.map((row) => readRow(row, side)) : []);
    }
    const properties = propertiesOf(branches);
    if (!lists.length && properties.size) return this.compileGroup(properties, position);
    const column = new Column(position, FUZZY_FIELDS.get(name), normalizeValue);
    const { gold, predicted } = this.shares;
    return (value, side) => {
      if (!this.isFilling && (side === "gold" ? gold : predicted))
        return sharedCell(column, value, side);
      const cell = new Cell(column, value, side);
      if (this.isFilling) cell.score = FILLED;
      return cell;
    };
  }

  private compileGroup(properties: Map<string, Branch[]>, position: Position): Reader {
    const byKey = this.compileProperties(properties, position);
    const shape = new GroupShape([...byKey.keys()]);
    const readers = [...byKey.values()];
    return (value, side) => {
      const object = isObject(value) ? value : EMPTY;
      if (side === "predicted")
        for (const key in object) if (!byKey.has(key) && key !== IGNORED_KEY) this.inventedKeys++;
      const children = new Array<Tree | undefined>(readers.length);
      for (let slot = 0; slot < readers.length; slot++)
        children[slot] = readers[slot]!(object, side);
      const group = new Group(shape, children);
      return group.size ? group : undefined;
    };
  }
}

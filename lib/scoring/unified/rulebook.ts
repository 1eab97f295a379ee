import { childField } from "../../json/path";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { Column, type Position, type Side } from "../column";
import type { Rulebook } from "../rulebook";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../schema/resolve";
import {
  Cell,
  Dictionary,
  FILLED,
  Group,
  GroupShape,
  List,
  cellOf,
  type Shares,
  type Tree,
} from "../tree";
import { NORMALIZERS } from "./normalizers";
import { FUZZY_FIELDS, normalizeValue } from "./values";

type Reader = (value: Json, side: Side) => Tree | undefined;

/** A declared property. It is compiled on first use, since references can describe far more than a document holds. */
interface Property {
  key: string;
  branches: Branch[];
  position: Position;
  fallback: Json | undefined;
  /** A column if its value is one cell. */
  reader: Reader | Column | undefined;
}

const IGNORED_KEY = "_provenance";
const EMPTY: JsonObject = {};
const ROOT: Position = { field: "", order: [] };

function declare(properties: Map<string, Branch[]>, parent: Position): Property[] {
  return [...properties]
    .filter(([key]) => key !== IGNORED_KEY)
    .map(([key, branches], at) => ({
      key,
      branches,
      position: { field: childField(parent.field, key), order: [...parent.order, at] },
      fallback: branches.flatMap((branch) => branch.keyword("default"))[0],
      reader: undefined,
    }));
}

/** The schema decides the shape, never the value. */
export class UnifiedRulebook implements Rulebook {
  inventedKeys = 0;
  readonly read: Reader;
  private isFilling = false;

  constructor(
    schema: Json,
    private readonly shares: Shares,
  ) {
    const branches = rootBranches(schema);
    const isList = branchesOfType(branches, "array").length > 0;
    const root = { key: "", branches, position: ROOT, fallback: undefined, reader: undefined };
    this.read = isList
      ? (value, side) => this.readValue(root, value, side)
      : this.compileRoot(propertiesOf(branches));
  }

  normalizer(name: string) {
    return NORMALIZERS.get(name);
  }

  /** At the root alone, each undeclared key is a cell of the side that has it. */
  private compileRoot(properties: Map<string, Branch[]>): Reader {
    const declared = declare(properties, ROOT);
    const inGold = new Map<string, Column>();
    const order = [properties.size];
    const invented = new Column({ field: "(undeclared keys)", order });
    return (value, side) => {
      const object = isObject(value) ? value : EMPTY;
      const entries = new Map<string, Tree>();
      for (const property of declared) {
        const tree = Object.hasOwn(object, property.key)
          ? this.readValue(property, object[property.key], side)
          : this.readDefault(property, side);
        if (tree) entries.set(property.key, tree);
      }
      for (const key of Object.keys(object)) {
        if (properties.has(key) || key === IGNORED_KEY) continue;
        if (side === "gold")
          inGold.set(key, new Column({ field: key, order }, FUZZY_FIELDS.get(key), normalizeValue));
        else this.inventedKeys++;
        entries.set(key, new Cell(inGold.get(key) ?? invented, object[key]!, side));
      }
      return new Dictionary(declared, entries);
    };
  }

  private readValue(property: Property, value: Json | undefined, side: Side): Tree | undefined {
    if (value === undefined) return undefined;
    const reader = (property.reader ??= this.compile(property));
    if (typeof reader === "function") return reader(value, side);
    if (!this.isFilling) return cellOf(reader, value, side, this.shares);
    const cell = new Cell(reader, value, side);
    cell.score = FILLED;
    return cell;
  }

  /** In the prediction's place, a default's cells are marked as filled. */
  private readDefault(property: Property, side: Side): Tree | undefined {
    const wasFilling = this.isFilling;
    this.isFilling = side === "predicted";
    const tree = this.readValue(property, property.fallback, side);
    this.isFilling = wasFilling;
    return tree;
  }

  private compile({ key, branches, position }: Property): Reader | Column {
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
    return new Column(position, FUZZY_FIELDS.get(key), normalizeValue);
  }

  private compileGroup(properties: Map<string, Branch[]>, position: Position): Reader {
    const declared = declare(properties, position);
    const shape = new GroupShape(declared.map(({ key }) => key));
    const hasDefaults = declared.some(({ fallback }) => fallback !== undefined);
    return (value, side) => {
      const object = isObject(value) ? value : EMPTY;
      const children = new Array<Tree | undefined>(declared.length);
      let at = 0;
      for (const key in object) {
        const slot = shape.slotOf(key, at++);
        if (slot >= 0) children[slot] = this.readValue(declared[slot]!, object[key], side);
        else if (side === "predicted" && key !== IGNORED_KEY) this.inventedKeys++;
      }
      for (let slot = 0; hasDefaults && slot < declared.length; slot++)
        if (!Object.hasOwn(object, declared[slot]!.key))
          children[slot] = this.readDefault(declared[slot]!, side);
      const group = new Group(shape, children);
      return group.size ? group : undefined;
    };
  }
}

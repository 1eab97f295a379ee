import { fieldOfPath, formatPath, type Segment } from "../../json/path";
import { isObject, type Json } from "../../json/value";
import {
  branchesOfType,
  isBlank,
  isSkipped,
  propertiesOf,
  rootBranches,
  type Branch,
  type GoldDocument,
  type RulebookName,
} from "../../scoring";
import type { Findings } from "./findings";

/** A place in the schema, worked out once for all the rows that meet it. */
class Place {
  readonly properties: Map<string, Branch[]>;
  readonly isList: boolean;
  readonly isObject: boolean;
  readonly isMap: boolean;
  private readonly below = new Map<string | symbol, Place>();

  constructor(readonly branches: Branch[]) {
    const objects = branchesOfType(branches, "object");
    this.properties = propertiesOf(branches);
    this.isList = branchesOfType(branches, "array").length > 0;
    this.isObject = objects.length > 0;
    this.isMap = objects.some(
      (branch) =>
        !branch.propertyNames.length || branch.keyword("additionalProperties").some(isObject),
    );
  }

  items(): Place {
    return this.child(ITEMS, () =>
      branchesOfType(this.branches, "array").flatMap((list) => list.items()),
    );
  }

  property(key: string): Place {
    return this.properties.has(key)
      ? this.child(key, () => this.properties.get(key)!)
      : this.child(OTHERS, () =>
          branchesOfType(this.branches, "object").flatMap((map) => map.additionalProperties()),
        );
  }

  private child(name: string | symbol, branches: () => Branch[]): Place {
    if (!this.below.has(name)) this.below.set(name, new Place(branches()));
    return this.below.get(name)!;
  }
}

const ITEMS = Symbol("items");
const OTHERS = Symbol("others");

/**
 * Keys of the gold that the schema never asks for, so that no prediction which follows it can have
 * them.
 */
export function lintKeys(
  { schema, gold }: GoldDocument,
  rulebook: RulebookName,
  findings: Findings,
): void {
  const unified = rulebook === "unified";
  const segments: Segment[] = [];

  function report(isCell: boolean) {
    const path = formatPath(segments);
    const effect = isCell
      ? "every prediction that follows the schema loses this cell"
      : "its value is never scored";
    findings.add(
      "unreachable gold key",
      path,
      `The schema does not declare this key, so ${effect}.`,
      fieldOfPath(path),
    );
  }

  function visit(value: Json, place: Place) {
    if (typeof value !== "object" || value === null) return;
    if (!unified && place.branches.every(isSkipped)) return;
    if (Array.isArray(value)) {
      if (!place.isList || (unified && place.items().isList)) return;
      return value.forEach((item, index) => {
        segments.push(index);
        visit(item, place.items());
        segments.pop();
      });
    }
    const isRowOrRoot = typeof segments.at(-1) !== "string";
    if (!place.isObject || (unified && (place.isList || (!place.properties.size && !isRowOrRoot))))
      return;
    const atRoot = unified && !segments.length;
    for (const [key, child] of Object.entries(value)) {
      segments.push(key);
      if (place.properties.has(key) || (!unified && place.isMap)) visit(child, place.property(key));
      else if (key !== "_provenance" && (atRoot || !isBlank(child))) report(atRoot);
      segments.pop();
    }
  }

  visit(gold, new Place(rootBranches(schema)));
}

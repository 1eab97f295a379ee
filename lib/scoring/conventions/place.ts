import { childField } from "../../json/path";
import type { Json } from "../../json/value";
import { isSkipped } from "../declared/config";
import { isMap } from "../declared/pick-branch";
import { subjectOfBranch, describedOrder, statedNotation, type Notation } from "../declared/traits";
import type { Subject } from "../declared/semantic/subject";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../schema/resolve";

export type Topic = keyof Notation;
export type Choice = NonNullable<Notation[Topic]>;

/** What a schema says of a field's notation, in a keyword or in words. */
export interface Said {
  value: Choice;
  source: "stated" | "description";
}

function saidBy(branch: Branch, topic: Topic): Said | undefined {
  const stated = statedNotation((keyword) => branch.keyword(keyword)[0])[topic];
  if (stated) return { value: stated, source: "stated" };
  const described = topic === "dateOrder" && describedOrder(branch);
  return described ? { value: described, source: "description" } : undefined;
}

/**
 * A field of a schema that a keyword can be written on. So the levels of a recursive definition are
 * one place, and values that the schema does not describe belong to the place around them.
 */
export class Place {
  private readonly children = new Map<string, Place>();
  private knownValues: [Place | undefined] | undefined;
  private knownItems: Place | undefined;
  private knownProperties: Map<string, Branch[]> | undefined;

  constructor(
    readonly field: string,
    private readonly branches: Branch[],
    private readonly parent?: Place,
  ) {}

  static rootOf(schema: Json): Place {
    return new Place("", rootBranches(schema));
  }

  get isSkipped(): boolean {
    return this.branches.some(isSkipped);
  }

  get takesNumbers(): boolean {
    return ["number", "integer"].some((type) => branchesOfType(this.branches, type).length);
  }

  get subject(): Subject | undefined {
    const [branch = this.branches[0]!] = branchesOfType(this.branches, "string");
    return subjectOfBranch(branch, this.field);
  }

  said(topic: Topic): Said | undefined {
    const own = this.branches.map((branch) => saidBy(branch, topic)).find(Boolean);
    return own ?? this.parent?.said(topic);
  }

  /** Nothing for a key that is no cell. */
  child(key: string): Place | undefined {
    const known = this.children.get(key);
    if (known) return known;
    const declared = this.properties.get(key);
    if (!declared) return (this.knownValues ??= [this.mapValues(childField(this.field, "*"))])[0];
    const child = this.below(childField(this.field, key), declared);
    this.children.set(key, child);
    return child;
  }

  items(): Place {
    if (this.knownItems) return this.knownItems;
    const items = branchesOfType(this.branches, "array").flatMap((list) => {
      const tuple = list.tuple();
      return tuple ? [...tuple.positions.flat(), ...tuple.rest] : list.items();
    });
    return (this.knownItems = this.below(`${this.field}[]`, items));
  }

  /** The place of this name, if the schema has one at or below this. */
  find(field: string): Place | undefined {
    if (field === this.field) return this;
    const isOnTheWay = (name: string) => field.startsWith(name);
    const keys = [...this.properties.keys(), "*"];
    const next = [
      isOnTheWay(`${this.field}[]`) ? this.items() : undefined,
      ...keys.map((key) => (isOnTheWay(childField(this.field, key)) ? this.child(key) : undefined)),
    ];
    return next
      .map((place) => (place?.parent === this ? place.find(field) : undefined))
      .find(Boolean);
  }

  private get properties(): Map<string, Branch[]> {
    return (this.knownProperties ??= propertiesOf(this.branches));
  }

  private mapValues(field: string): Place | undefined {
    const objects = branchesOfType(this.branches, "object");
    const maps = objects.filter(isMap);
    if (objects.length && !maps.length) return undefined;
    return this.below(
      field,
      maps.flatMap((map) => map.additionalProperties()),
    );
  }

  private below(field: string, branches: Branch[]): Place {
    const [target] = branches.flatMap((branch) => branch.pending);
    if (target) return this.definedBy(target);
    return branches.some((branch) => branch.parts.length) ? new Place(field, branches, this) : this;
  }

  private definedBy(target: Json): Place {
    const isHere = this.branches.some(({ parts }) => parts.some(({ schema }) => schema === target));
    return isHere || !this.parent ? this : this.parent.definedBy(target);
  }
}

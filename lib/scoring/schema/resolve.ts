import { isObject, own, stringifyJson, typeOf, type Json, type JsonObject } from "../../json/value";
import { SchemaError } from "../types";

/** A schema object, and the reference targets that were followed to reach it. */
interface Part {
  schema: JsonObject;
  within: readonly Json[];
}

// Unions multiply under `allOf`. The longest real ones list codes, such as those of countries, one
// to a branch.
const MAX_BRANCHES = 4096;

/** A name in a schema. `String` would fail on an object with a key named `toString`. */
export const textOf = (name: Json | undefined) =>
  typeof name === "string" ? name : stringifyJson(name);

export function unwrapSchema(schema: Json): Json {
  return isObject(schema) && isObject(schema.schema_definition) ? schema.schema_definition : schema;
}

/** A pointer should be percent-encoded, but many hold a bare "%". */
function decodeStep(step: string): string {
  try {
    return decodeURIComponent(step);
  } catch {
    return step;
  }
}

export function followReference(root: Json, reference: string): Json {
  let target: Json | undefined = reference === "#" || reference.startsWith("#/") ? root : undefined;
  const steps = reference.split("/").slice(1);
  for (const step of steps) {
    const key = decodeStep(step).replaceAll("~1", "/").replaceAll("~0", "~");
    target = Array.isArray(target)
      ? target[Number(key)]
      : isObject(target)
        ? own(target, key)
        : undefined;
  }
  if (target === undefined) {
    throw new SchemaError(
      `$ref "${reference}" leads nowhere. Only local pointers, such as "#/$defs/row", are supported.`,
    );
  }
  return target;
}

/**
 * One alternative of a schema, with `$ref` and `allOf` folded in. Its parts all apply; the
 * outermost comes first.
 */
export class Branch {
  private knownTypes: string[] | undefined;

  constructor(
    readonly root: Json,
    readonly parts: readonly Part[],
    /** The targets of references that were met again inside themselves, and so not followed. */
    readonly pending: readonly Json[] = [],
  ) {}

  get recursive(): boolean {
    return this.pending.length > 0;
  }

  /** Follows a recursive branch one level further. A reference that only leads back adds nothing. */
  unfolded(): Branch[] {
    if (!this.recursive) return [this];
    const targets = this.pending.map((target) => expand(this.root, target, [target]));
    const branches = conjoin(this.root, [[new Branch(this.root, this.parts)], ...targets]);
    return branches.filter((branch) => !branch.recursive);
  }

  /** Every value given for a keyword, outermost first. */
  keyword(name: string): Json[] {
    const values: Json[] = [];
    for (const { schema } of this.parts)
      if (Object.hasOwn(schema, name)) values.push(schema[name]!);
    return values;
  }

  /** The JSON Schema type names allowed, or none if the schema does not say. */
  get types(): string[] {
    return (this.knownTypes ??= this.findTypes());
  }

  private findTypes(): string[] {
    const lists = this.keyword("type").map((type) =>
      (Array.isArray(type) ? type : [type]).map(textOf),
    );
    if (lists.length === 1) return [...new Set(lists[0])];
    if (lists.length) {
      const allows = (list: string[], type: string) =>
        list.includes(type) || (type === "integer" && list.includes("number"));
      return [...new Set(lists.flat())].filter((type) => lists.every((list) => allows(list, type)));
    }
    if (this.keyword("properties").length || this.keyword("additionalProperties").length)
      return ["object"];
    if (this.keyword("items").length) return ["array"];
    return [...this.keyword("enum").flat(), ...this.keyword("const")].map(typeOf);
  }

  get propertyNames(): string[] {
    return [
      ...new Set(
        this.keyword("properties").flatMap((properties) =>
          isObject(properties) ? Object.keys(properties) : [],
        ),
      ),
    ];
  }

  get required(): string[] {
    return this.keyword("required").flatMap((names) =>
      Array.isArray(names) ? names.map(textOf) : [],
    );
  }

  property(name: string): Branch[] {
    return this.below(({ properties }) =>
      isObject(properties) ? own(properties, name) : undefined,
    );
  }

  items(): Branch[] {
    return this.below((schema) => schema.items);
  }

  /** The schemas of a tuple's positions, and of any items after them. None if it is no tuple. */
  tuple(): { positions: Branch[][]; rest: Branch[] } | undefined {
    // Before draft 2020, `items` was the list of positions.
    const positionsOf = ({ prefixItems, items }: JsonObject) =>
      [prefixItems, items].find(Array.isArray) ?? [];
    const restOf = ({ items, additionalItems }: JsonObject) =>
      Array.isArray(items) ? additionalItems : items;
    const length = Math.max(0, ...this.parts.map(({ schema }) => positionsOf(schema).length));
    if (!length) return undefined;
    const positions = Array.from({ length }, (_, at) =>
      this.below((schema) => positionsOf(schema)[at] ?? restOf(schema)),
    );
    return { positions, rest: this.below(restOf) };
  }

  additionalProperties(): Branch[] {
    return this.below((schema) => schema.additionalProperties);
  }

  private below(pick: (schema: JsonObject) => Json | undefined): Branch[] {
    return conjoin(
      this.root,
      this.parts.map(({ schema, within }) => expand(this.root, pick(schema), within)),
    );
  }
}

function conjoin(root: Json, factors: Branch[][]): Branch[] {
  if (factors.length === 1 && factors[0]!.length <= MAX_BRANCHES) return factors[0]!;
  return factors.reduce(
    (branches, factor) => {
      if (branches.length * factor.length > MAX_BRANCHES)
        throw new SchemaError(`A union has more than ${MAX_BRANCHES} branches.`);
      return branches.flatMap((a) =>
        factor.map((b) => new Branch(root, [...a.parts, ...b.parts], [...a.pending, ...b.pending])),
      );
    },
    [new Branch(root, [])],
  );
}

function expand(root: Json, schema: Json | undefined, within: readonly Json[]): Branch[] {
  if (!isObject(schema)) return [new Branch(root, [])];
  const factors = [[new Branch(root, [{ schema, within }])]];
  if (typeof schema.$ref === "string") {
    const target = followReference(root, schema.$ref);
    factors.push(
      within.includes(target)
        ? [new Branch(root, [], [target])]
        : expand(root, target, [...within, target]),
    );
  }
  if (Array.isArray(schema.allOf))
    factors.push(...schema.allOf.map((part) => expand(root, part, within)));
  for (const union of [schema.anyOf, schema.oneOf]) {
    if (Array.isArray(union) && union.length)
      factors.push(union.flatMap((branch) => expand(root, branch, within)));
  }
  return conjoin(root, factors);
}

export function rootBranches(schema: Json): Branch[] {
  const root = unwrapSchema(schema);
  return expand(root, root, []);
}

export function branchesOfType(branches: Branch[], type: string): Branch[] {
  return branches.filter((branch) => !branch.recursive && branch.types.includes(type));
}

/** The properties of every object branch, in the schema's order. */
export function propertiesOf(branches: Branch[]): Map<string, Branch[]> {
  const properties = new Map<string, Branch[]>();
  for (const branch of branchesOfType(branches, "object")) {
    for (const name of branch.propertyNames)
      properties.set(name, [...(properties.get(name) ?? []), ...branch.property(name)]);
  }
  return properties;
}

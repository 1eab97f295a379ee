import { isObject, own, type Json, type JsonObject } from "../json";
import { formatPath } from "../path";
import type { Violation } from "../types";
import { ASSERTIONS, compilePattern } from "./assertions";
import { followReference, unwrapSchema } from "./resolve";
import { NO_RULES, Run, type Check } from "./run";

/** Keywords through which a null key could be seen by more than its own schema in `properties`. */
const SEES_KEYS = [
  ...["$ref", "allOf", "anyOf", "oneOf", "not", "if"],
  ...["minProperties", "maxProperties", "dependentRequired", "dependentSchemas", "dependencies"],
];

/**
 * JSON Schema validation with the two allowances of the valid rate, which no general validator makes:
 * null in an optional property counts as leaving it out, and named rules can be waived.
 */
export class Validator {
  private readonly root: Json;
  private readonly compiled = new Map<Json, Check>();

  constructor(schema: Json) {
    this.root = unwrapSchema(schema);
  }

  /** The first violation of each rule that is not waived. */
  violations(value: Json, waived = NO_RULES, schema = this.root): Violation[] {
    return new Run(waived).attempt(this.compile(schema), value);
  }

  private compile(schema: Json | undefined): Check {
    if (schema === false) return (_, run) => run.report("false", "is not allowed");
    if (!isObject(schema)) return () => {};
    let check = this.compiled.get(schema);
    if (!check) {
      const checks = [
        ...this.assertions(schema),
        ...this.objectChecks(schema),
        ...this.listChecks(schema),
        ...this.combinators(schema),
      ];
      check = checks.length === 1 ? checks[0]! : all(checks);
      if (SEES_KEYS.some((keyword) => keyword in schema)) check = this.withoutOptionalNulls(schema, check);
      this.compiled.set(schema, check);
    }
    return check;
  }

  /** A schema and those that `$ref` and `allOf` make part of it. */
  private partsOf(schema: Json | undefined, parts = new Set<JsonObject>()): Set<JsonObject> {
    if (!isObject(schema) || parts.has(schema)) return parts;
    parts.add(schema);
    if (typeof schema.$ref === "string") this.partsOf(followReference(this.root, schema.$ref), parts);
    if (Array.isArray(schema.allOf)) for (const part of schema.allOf) this.partsOf(part, parts);
    return parts;
  }

  /** A property is optional when some part of the schema declares it and none requires it. */
  private withoutOptionalNulls(schema: JsonObject, check: Check): Check {
    const parts = [...this.partsOf(schema)];
    const required = parts.flatMap(requiredBy);
    const declared = new Set(parts.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : [])));
    if (!required.length && !declared.size) return check;
    return (value, run) => {
      if (!isObject(value)) return check(value, run);
      const outer = run.required;
      run.required = outer.length ? [...outer, ...required] : required;
      const isLeftOut = (key: string) => value[key] === null && declared.has(key) && !run.required.includes(key);
      const without = () => Object.fromEntries(Object.entries(value).filter(([key]) => !isLeftOut(key)));
      check(Object.keys(value).some(isLeftOut) ? without() : value, run);
      run.required = outer;
    };
  }

  private *assertions(schema: JsonObject): Iterable<Check> {
    for (const [keyword, argument] of Object.entries(schema)) {
      const assertion = own(ASSERTIONS, keyword)?.(argument, schema);
      if (!assertion) continue;
      yield (value, run) => {
        const message = assertion(value);
        if (message) run.report(keyword, message);
      };
    }
  }

  private *objectChecks(schema: JsonObject): Iterable<Check> {
    const entries = (map: Json | undefined) => (isObject(map) ? Object.entries(map) : []);
    const required = requiredBy(schema);
    const properties = new Map(
      entries(schema.properties).map(([key, child]) => [key, { step: `.${key}`, check: this.compile(child) }]),
    );
    const patterns = entries(schema.patternProperties).map(
      ([source, child]) => [compilePattern(source), this.compile(child)] as const,
    );
    const additional = "additionalProperties" in schema ? this.compile(schema.additionalProperties) : undefined;
    const names = "propertyNames" in schema ? this.compile(schema.propertyNames) : undefined;
    const dependents = [schema.dependentRequired, schema.dependentSchemas, schema.dependencies]
      .flatMap(entries)
      .map(([key, need]) => [key, this.compile(Array.isArray(need) ? { required: need } : need)] as const);
    if (!required.length && !properties.size && !patterns.length && !additional && !names && !dependents.length) return;

    yield (value, run) => {
      if (!isObject(value)) return;
      for (const key of required)
        if (!Object.hasOwn(value, key)) run.report(`required ${key}`, `lacks the required key "${key}"`);
      for (const [key, check] of dependents) if (Object.hasOwn(value, key)) check(value, run);
      for (const key of Object.keys(value)) {
        const child = value[key]!;
        const declared = properties.get(key);
        if (declared && child === null && !required.includes(key) && !run.required.includes(key)) continue;
        if (names && !run.passes(names, key)) run.report("propertyNames", `has the disallowed key "${key}"`);
        if (declared) run.descend(key, declared.step, declared.check, child);
        let known = declared !== undefined;
        for (const [pattern, check] of patterns) {
          if (!pattern.test(key)) continue;
          known = true;
          run.descend(key, `./${pattern.source}/`, check, child);
        }
        if (known || !additional) continue;
        if (schema.additionalProperties === false)
          run.report("additionalProperties", `has the undeclared key "${key}"`);
        else run.descend(key, ".*", additional, child);
      }
    };
  }

  private *listChecks(schema: JsonObject): Iterable<Check> {
    const [tuple, others] = Array.isArray(schema.items)
      ? [schema.items, schema.additionalItems]
      : [schema.prefixItems, schema.items];
    const first = Array.isArray(tuple) ? tuple.map((item) => this.compile(item)) : [];
    const rest = this.compile(others);
    if (first.length || others !== undefined) {
      yield (value, run) => {
        if (Array.isArray(value)) value.forEach((item, at) => run.descend(at, "[]", first[at] ?? rest, item));
      };
    }
    if ("contains" in schema) {
      const contains = this.compile(schema.contains);
      const [least, most] = [Number(schema.minContains ?? 1), Number(schema.maxContains ?? Infinity)];
      yield (value, run) => {
        if (!Array.isArray(value)) return;
        let count = 0;
        const tally: Check = (item) => void (count += Number(run.passes(contains, item)));
        value.forEach((item, at) => run.descend(at, "[]", tally, item));
        if (count < least || count > most)
          run.report("contains", "has the wrong number of the items that `contains` describes");
      };
    }
  }

  private *combinators(schema: JsonObject): Iterable<Check> {
    const each = (list: Json | undefined) => (Array.isArray(list) ? list.map((part) => this.compile(part)) : []);
    if (typeof schema.$ref === "string") yield this.reference(followReference(this.root, schema.$ref));
    yield* each(schema.allOf);
    for (const branches of [each(schema.anyOf), each(schema.oneOf)]) if (branches.length) yield union(branches);
    const exclusive = each(schema.oneOf);
    if (exclusive.length > 1) {
      yield (value, run) => {
        if (exclusive.filter((branch) => run.passes(branch, value)).length > 1)
          run.report("oneOf", "fits more than one branch of oneOf");
      };
    }
    if ("not" in schema) {
      const forbidden = this.compile(schema.not);
      yield (value, run) => {
        if (run.passes(forbidden, value)) run.report("not", "fits a schema that it must not");
      };
    }
    if ("if" in schema) {
      const [condition, then, otherwise] = [
        this.compile(schema.if),
        this.compile(schema.then),
        this.compile(schema.else),
      ];
      yield (value, run) => (run.passes(condition, value) ? then : otherwise)(value, run);
    }
  }

  private reference(target: Json): Check {
    let active: { depth: number; value: Json } | undefined;
    return (value, run) => {
      const outer = active;
      // A reference that returns to itself without descending into the value adds nothing. A key is checked at
      // the depth of its object.
      if (outer?.depth === run.path.length && typeof outer.value === typeof value) return;
      active = { depth: run.path.length, value };
      if (outer && typeof value === "object" && value !== null) run.once(this.compile(target), value);
      else this.compile(target)(value, run);
      active = outer;
    };
  }
}

const requiredBy = (schema: JsonObject) => (Array.isArray(schema.required) ? schema.required.map(String) : []);

function all(checks: Check[]): Check {
  return (value, run) => {
    for (let at = 0; at < checks.length; at++) checks[at]!(value, run);
  };
}

/** When no branch fits, blames the nearest one: a branch of the value's own type, with the fewest broken rules. */
function union(branches: Check[]): Check {
  return (value, run) => {
    const attempts: Violation[][] = [];
    for (const branch of branches) {
      const violations = run.attempt(branch, value);
      if (!violations.length) return;
      attempts.push(violations);
    }
    const here = formatPath(run.path);
    const ofItsType = attempts.filter(
      (violations) => !violations.some(({ path, rule }) => path === here && rule.endsWith(" type")),
    );
    const nearest = (ofItsType.length ? ofItsType : attempts).reduce((a, b) => (b.length < a.length ? b : a));
    run.adopt(nearest);
  };
}

import { formatPath } from "../../json/path";
import { Slots } from "../../json/slots";
import { isObject, own, type Json, type JsonObject } from "../../json/value";
import type { Violation } from "../types";
import { ALL_TYPES, ASSERTIONS, typeBit, typeBits } from "./assertions";
import { compilePattern } from "./pattern";
import { followReference, textOf, unwrapSchema } from "./resolve";
import { NO_RULES, Validation, type Check } from "./validation";

/** Keywords through which a null key could be seen by more than its own schema in `properties`. */
const SEES_KEYS = [
  ...["$ref", "allOf", "anyOf", "oneOf", "not", "if"],
  ...["minProperties", "maxProperties", "dependentRequired", "dependentSchemas", "dependencies"],
];

/** Every keyword that can refuse a scalar, but for `type` and `anyOf`. */
const JUDGE_SCALARS = new Set([...Object.keys(ASSERTIONS), "$ref", "allOf", "oneOf", "not", "if"]);
JUDGE_SCALARS.delete("type");
const SCALAR_TYPES = ALL_TYPES & ~typeBit([]) & ~typeBit({});

/** The scalar types, as bits, of which a schema takes every value. Most cells need no more. */
function freeTypes(schema: Json | undefined): number {
  if (!isObject(schema)) return schema === false ? 0 : SCALAR_TYPES;
  for (const keyword in schema) if (JUDGE_SCALARS.has(keyword)) return 0;
  const types = "type" in schema ? typeBits(schema) & SCALAR_TYPES : SCALAR_TYPES;
  if (!Array.isArray(schema.anyOf)) return types;
  return types & schema.anyOf.reduce<number>((bits, branch) => bits | freeTypes(branch), 0);
}

/**
 * JSON Schema validation with the two allowances of the valid rate, which no general validator
 * makes: null in an optional property counts as leaving it out, and named rules can be waived.
 */
export class Validator {
  private readonly root: Json;
  private readonly compiled = new Map<Json, Check>();

  constructor(schema: Json) {
    this.root = unwrapSchema(schema);
  }

  /** The first violation of each rule that is not waived. */
  violations(value: Json, waived = NO_RULES, schema = this.root): Violation[] {
    return new Validation(waived).attempt(this.compile(schema), value);
  }

  private compile(schema: Json | undefined): Check {
    if (schema === false) return (_, validation) => validation.report("false", "is not allowed");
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
      if (SEES_KEYS.some((keyword) => keyword in schema))
        check = this.withoutOptionalNulls(schema, check);
      this.compiled.set(schema, check);
    }
    return check;
  }

  /** A schema and those that `$ref` and `allOf` make part of it. */
  private partsOf(schema: Json | undefined, parts = new Set<JsonObject>()): Set<JsonObject> {
    if (!isObject(schema) || parts.has(schema)) return parts;
    parts.add(schema);
    if (typeof schema.$ref === "string")
      this.partsOf(followReference(this.root, schema.$ref), parts);
    if (Array.isArray(schema.allOf)) for (const part of schema.allOf) this.partsOf(part, parts);
    return parts;
  }

  /** A property is optional when some part of the schema declares it and none requires it. */
  private withoutOptionalNulls(schema: JsonObject, check: Check): Check {
    const parts = [...this.partsOf(schema)];
    const required = parts.flatMap(requiredBy);
    const declared = new Set(
      parts.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : [])),
    );
    if (!required.length && !declared.size) return check;
    return (value, validation) => {
      if (!isObject(value)) return check(value, validation);
      const outer = validation.required;
      validation.required = outer.length ? [...outer, ...required] : required;
      const isLeftOut = (key: string) =>
        value[key] === null && declared.has(key) && !validation.required.includes(key);
      const without = () =>
        Object.fromEntries(Object.entries(value).filter(([key]) => !isLeftOut(key)));
      check(Object.keys(value).some(isLeftOut) ? without() : value, validation);
      validation.required = outer;
    };
  }

  private *assertions(schema: JsonObject): Iterable<Check> {
    for (const [keyword, argument] of Object.entries(schema)) {
      const assertion = own(ASSERTIONS, keyword)?.(argument, schema);
      if (!assertion) continue;
      yield (value, validation) => {
        const message = assertion(value);
        if (message) validation.report(keyword, message);
      };
    }
  }

  private *objectChecks(schema: JsonObject): Iterable<Check> {
    const entries = (map: Json | undefined) => (isObject(map) ? Object.entries(map) : []);
    const required = requiredBy(schema);
    const isPlain = !("propertyNames" in schema || "patternProperties" in schema);
    const properties = entries(schema.properties).map(([key, child]) => ({
      key,
      step: `.${key}`,
      schema: child,
      free: isPlain ? freeTypes(child) : 0,
    }));
    const slots = new Slots(properties.map(({ key }) => key));
    const patterns = entries(schema.patternProperties).map(
      ([source, child]) => [compilePattern(source), this.compile(child)] as const,
    );
    const additional =
      "additionalProperties" in schema ? this.compile(schema.additionalProperties) : undefined;
    const names = "propertyNames" in schema ? this.compile(schema.propertyNames) : undefined;
    const dependents = [schema.dependentRequired, schema.dependentSchemas, schema.dependencies]
      .flatMap(entries)
      .map(
        ([key, need]) =>
          [key, this.compile(Array.isArray(need) ? { required: need } : need)] as const,
      );
    if (
      !required.length &&
      !properties.length &&
      !patterns.length &&
      !additional &&
      !names &&
      !dependents.length
    )
      return;

    yield (value, validation) => {
      if (!isObject(value)) return;
      for (const key of required)
        if (!Object.hasOwn(value, key))
          validation.report(`required ${key}`, `lacks the required key "${key}"`);
      for (const [key, check] of dependents)
        if (Object.hasOwn(value, key)) check(value, validation);
      let at = 0;
      for (const key in value) {
        const child = value[key]!;
        const slot = slots.slotOf(key, at++);
        const declared = slot < 0 ? undefined : properties[slot];
        if (declared && declared.free & typeBit(child)) continue;
        if (
          declared &&
          child === null &&
          !required.includes(key) &&
          !validation.required.includes(key)
        )
          continue;
        if (names && !validation.passes(names, key))
          validation.report("propertyNames", `has the disallowed key "${key}"`);
        if (declared) validation.descend(key, declared.step, this.compile(declared.schema), child);
        let known = declared !== undefined;
        for (const [pattern, check] of patterns) {
          const fits = pattern.matches?.(key);
          if (fits === false) continue;
          // A pattern that cannot be run may be what allows the key.
          known = true;
          if (fits) validation.descend(key, `./${pattern.source}/`, check, child);
        }
        if (known || !additional) continue;
        if (schema.additionalProperties === false)
          validation.report("additionalProperties", `has the undeclared key "${key}"`);
        else validation.descend(key, ".*", additional, child);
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
      yield (value, validation) => {
        if (Array.isArray(value))
          value.forEach((item, at) => validation.descend(at, "[]", first[at] ?? rest, item));
      };
    }
    if ("contains" in schema) {
      const contains = this.compile(schema.contains);
      const least = Number(schema.minContains ?? 1);
      const most = Number(schema.maxContains ?? Infinity);
      yield (value, validation) => {
        if (!Array.isArray(value)) return;
        let count = 0;
        const tally: Check = (item) => void (count += Number(validation.passes(contains, item)));
        value.forEach((item, at) => validation.descend(at, "[]", tally, item));
        if (count < least || count > most)
          validation.report(
            "contains",
            "has the wrong number of the items that `contains` describes",
          );
      };
    }
  }

  private *combinators(schema: JsonObject): Iterable<Check> {
    const each = (list: Json | undefined) =>
      Array.isArray(list) ? list.map((part) => this.compile(part)) : [];
    if (typeof schema.$ref === "string")
      yield this.reference(followReference(this.root, schema.$ref));
    yield* each(schema.allOf);
    for (const branches of [each(schema.anyOf), each(schema.oneOf)])
      if (branches.length) yield union(branches);
    const exclusive = each(schema.oneOf);
    if (exclusive.length > 1) {
      yield (value, validation) => {
        if (exclusive.filter((branch) => validation.passes(branch, value)).length > 1)
          validation.report("oneOf", "fits more than one branch of oneOf");
      };
    }
    if ("not" in schema) {
      const forbidden = this.compile(schema.not);
      yield (value, validation) => {
        if (validation.passes(forbidden, value))
          validation.report("not", "fits a schema that it must not");
      };
    }
    if ("if" in schema) {
      const condition = this.compile(schema.if);
      const then = this.compile(schema.then);
      const otherwise = this.compile(schema.else);
      yield (value, validation) =>
        (validation.passes(condition, value) ? then : otherwise)(value, validation);
    }
  }

  private reference(target: Json): Check {
    let active: { depth: number; value: Json } | undefined;
    return (value, validation) => {
      const outer = active;
      // A reference that returns to itself without descending into the value adds nothing. A key is
      // checked at the depth of its object.
      if (outer?.depth === validation.path.length && typeof outer.value === typeof value) return;
      active = { depth: validation.path.length, value };
      if (outer && typeof value === "object" && value !== null)
        validation.once(this.compile(target), value);
      else this.compile(target)(value, validation);
      active = outer;
    };
  }
}

const requiredBy = (schema: JsonObject) =>
  Array.isArray(schema.required) ? schema.required.map(textOf) : [];

function all(checks: Check[]): Check {
  return (value, validation) => {
    for (let at = 0; at < checks.length; at++) checks[at]!(value, validation);
  };
}

/**
 * When no branch fits, blames the nearest one: a branch of the value's own type, with the fewest
 * broken rules.
 */
function union(branches: Check[]): Check {
  return (value, validation) => {
    const attempts: Violation[][] = [];
    for (const branch of branches) {
      const violations = validation.attempt(branch, value);
      if (!violations.length) return;
      attempts.push(violations);
    }
    const here = formatPath(validation.path);
    const ofItsType = attempts.filter(
      (violations) => !violations.some(({ path, rule }) => path === here && rule.endsWith(" type")),
    );
    const nearest = (ofItsType.length ? ofItsType : attempts).reduce((a, b) =>
      b.length < a.length ? b : a,
    );
    validation.adopt(nearest);
  };
}

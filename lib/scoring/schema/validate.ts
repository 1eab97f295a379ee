import { isObject, own, type Json, type JsonObject } from "../json";
import { formatPath, type Segment } from "../path";
import type { Violation } from "../types";
import { ASSERTIONS, compilePattern } from "./assertions";
import { followReference, unwrapSchema } from "./resolve";

type Check = (value: Json, run: Run) => void;

/** One pass over a value. It keeps the first violation of each rule, so junk costs no more memory than a small fault. */
class Run {
  readonly found = new Map<string, Violation>();

  constructor(
    readonly waived: ReadonlySet<string>,
    readonly path: Segment[] = [],
  ) {}

  report(keyword: string, message: string): void {
    const rule = `${this.path.map((segment) => (typeof segment === "number" ? "[]" : `.${segment}`)).join("")} ${keyword}`;
    if (!this.waived.has(rule) && !this.found.has(rule))
      this.found.set(rule, { path: formatPath(this.path), rule, message });
  }

  descend(segment: Segment, check: Check, value: Json): void {
    this.path.push(segment);
    check(value, this);
    this.path.pop();
  }

  attempt(check: Check, value: Json, waived = this.waived): Violation[] {
    const trial = new Run(waived, this.path);
    check(value, trial);
    return [...trial.found.values()];
  }

  passes(check: Check, value: Json): boolean {
    return this.attempt(check, value, NONE).length === 0;
  }
}

const NONE: ReadonlySet<string> = new Set();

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
  violations(value: Json, waived = NONE, schema = this.root): Violation[] {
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
      check = checks.length === 1 ? checks[0]! : (value, run) => checks.forEach((each) => each(value, run));
      this.compiled.set(schema, check);
    }
    return check;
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
    const required = Array.isArray(schema.required) ? schema.required.map(String) : [];
    const properties = new Map(entries(schema.properties).map(([key, child]) => [key, this.compile(child)]));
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
      for (const [key, check] of dependents) if ((own(value, key) ?? null) !== null) check(value, run);
      for (const key of Object.keys(value)) {
        const child = value[key]!;
        const declared = properties.get(key);
        if (declared && child === null && !required.includes(key)) continue;
        if (names && !run.passes(names, key)) run.report("propertyNames", `has the disallowed key "${key}"`);
        if (declared) run.descend(key, declared, child);
        let known = declared !== undefined;
        for (const [pattern, check] of patterns) {
          if (!pattern.test(key)) continue;
          known = true;
          run.descend(key, check, child);
        }
        if (known || !additional) continue;
        if (schema.additionalProperties === false)
          run.report("additionalProperties", `has the undeclared key "${key}"`);
        else run.descend(key, additional, child);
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
        if (Array.isArray(value)) value.forEach((item, at) => run.descend(at, first[at] ?? rest, item));
      };
    }
    if ("contains" in schema) {
      const contains = this.compile(schema.contains);
      const [least, most] = [Number(schema.minContains ?? 1), Number(schema.maxContains ?? Infinity)];
      yield (value, run) => {
        const count = Array.isArray(value) ? value.filter((item) => run.passes(contains, item)).length : least;
        if (count < least || count > most)
          run.report("contains", "has the wrong number of the items that `contains` describes");
      };
    }
  }

  private *combinators(schema: JsonObject): Iterable<Check> {
    const all = (list: Json | undefined) => (Array.isArray(list) ? list.map((each) => this.compile(each)) : []);
    if (typeof schema.$ref === "string") yield this.reference(followReference(this.root, schema.$ref));
    yield* all(schema.allOf);
    for (const branches of [all(schema.anyOf), all(schema.oneOf)]) if (branches.length) yield union(branches);
    const exclusive = all(schema.oneOf);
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
    let activeDepth = -1;
    return (value, run) => {
      // A reference that returns to itself without descending into the value adds nothing.
      if (activeDepth === run.path.length) return;
      const outer = activeDepth;
      activeDepth = run.path.length;
      this.compile(target)(value, run);
      activeDepth = outer;
    };
  }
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
    for (const violation of nearest) if (!run.found.has(violation.rule)) run.found.set(violation.rule, violation);
  };
}

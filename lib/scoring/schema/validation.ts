import { formatPath, type Segment } from "../../json/path";
import type { Json } from "../../json/value";
import type { Violation } from "../types";

export type Check = (value: Json, validation: Validation) => void;

export const NO_RULES: ReadonlySet<string> = new Set();
const NO_KEYS: readonly string[] = [];

/**
 * One pass over a value. It keeps the first violation of each rule, so junk costs no more memory
 * than a small fault.
 */
export class Validation {
  readonly found = new Map<string, Violation>();
  /** The keys that the schemas around the current one require of the current value. */
  required = NO_KEYS;

  constructor(
    readonly waived: ReadonlySet<string>,
    readonly path: Segment[] = [],
    /**
     * The path as rules name it, in which all items of a list are one, and so are all keys of a
     * map.
     */
    private readonly field: string[] = [],
    private readonly remembered = new Map<
      Json,
      { check: Check; waived: object; found: Violation[] }[]
    >(),
  ) {}

  report(keyword: string, message: string): void {
    const rule = `${this.field.join("")} ${keyword}`;
    if (!this.waived.has(rule) && !this.found.has(rule))
      this.found.set(rule, { path: formatPath(this.path), rule, message });
  }

  adopt(violations: Violation[]): void {
    for (const violation of violations)
      if (!this.found.has(violation.rule)) this.found.set(violation.rule, violation);
  }

  descend(segment: Segment, step: string, check: Check, value: Json): void {
    const { required } = this;
    this.required = NO_KEYS;
    this.path.push(segment);
    this.field.push(step);
    check(value, this);
    this.path.pop();
    this.field.pop();
    this.required = required;
  }

  attempt(check: Check, value: Json, waived = this.waived): Violation[] {
    const trial = new Validation(waived, this.path, this.field, this.remembered);
    trial.required = this.required;
    check(value, trial);
    return [...trial.found.values()];
  }

  passes(check: Check, value: Json): boolean {
    return this.attempt(check, value, NO_RULES).length === 0;
  }

  /**
   * Runs a check at most once on a list or object. A recursive union would else double its work at
   * every level.
   */
  once(check: Check, value: Json): void {
    const known = this.remembered.get(value) ?? [];
    let result = known.find((each) => each.check === check && each.waived === this.waived);
    if (!result) {
      result = { check, waived: this.waived, found: this.attempt(check, value) };
      this.remembered.set(value, [...(this.remembered.get(value) ?? []), result]);
    }
    this.adopt(result.found);
  }
}

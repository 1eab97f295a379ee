// What a table of fields can say counts as right.
import type { DateOrder, DecimalMark } from "../../scoring";

export const MATCHES = {
  exact: "Exact",
  case: "Ignore case",
  meaning: "Same meaning",
  tolerance: "Within a tolerance",
  skip: "Skip",
} as const;

export type Match = keyof typeof MATCHES;

export const MATCHES_BY_KIND = {
  text: ["meaning", "case", "exact", "skip"],
  number: ["tolerance", "exact", "skip"],
  "yes or no": ["exact", "skip"],
} satisfies Record<string, Match[]>;

export type FieldKind = keyof typeof MATCHES_BY_KIND;

export interface Rule {
  /** None where the schema names a metric that the table does not offer. */
  match?: Match;
  /** Without one, the scorer's own holds, which is finer for small numbers. */
  tolerance?: number;
  critical: boolean;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** Groups of texts that count as the same. */
  same?: string[][];
  ignoreStart?: string[];
  ignoreEnd?: string[];
}

/** Two schemas may give one name to fields of different kinds, which then have a rule each. */
export interface FieldWithRule extends Rule {
  field: string;
  kind: FieldKind;
}

export const keyOfField = ({ kind, field }: Pick<FieldWithRule, "kind" | "field">) =>
  `${kind} ${field}`;

/** A field's rule alone, always in one order, so that two can be compared as JSON. */
export function ruleOf(listed: FieldWithRule): FieldWithRule {
  const { field, kind, match, tolerance, critical } = listed;
  const { dateOrder, decimalMark, same, ignoreStart, ignoreEnd } = listed;
  return {
    field,
    kind,
    match,
    tolerance,
    critical,
    dateOrder,
    decimalMark,
    same,
    ignoreStart,
    ignoreEnd,
  };
}

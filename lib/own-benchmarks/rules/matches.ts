// What a table of fields can say counts as right.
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

export const DEFAULT_TOLERANCE = 0.001;

export interface Rule {
  /** None where the schema names a metric that the table does not offer. */
  match?: Match;
  tolerance?: number;
  critical: boolean;
}

/** Two schemas may give one name to fields of different kinds, which then have a rule each. */
export interface FieldWithRule extends Rule {
  field: string;
  kind: FieldKind;
}

export const keyOfField = ({ kind, field }: Pick<FieldWithRule, "kind" | "field">) =>
  `${kind} ${field}`;

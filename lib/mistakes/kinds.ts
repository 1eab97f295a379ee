import type { DateOrder, Verdict } from "../scoring";

/** Every kind of mistake. A faulty cell has the first of its verdict's kinds that fits. */
export const MISTAKES = {
  sign: { verdict: "wrong", label: "Opposite sign" },
  scale: { verdict: "wrong", label: "Off by a power of ten" },
  rounded: { verdict: "wrong", label: "Rounded" },
  "date-part": { verdict: "wrong", label: "Part of a date" },
  "date-order": { verdict: "wrong", label: "Day and month swapped" },
  format: { verdict: "wrong", label: "Written another way" },
  "other-field": { verdict: "wrong", label: "From another field" },
  "other-record": { verdict: "wrong", label: "From another row" },
  "extra-text": { verdict: "wrong", label: "Extra text" },
  "cut-short": { verdict: "wrong", label: "Text cut short" },
  misread: { verdict: "wrong", label: "Misread characters" },
  different: { verdict: "wrong", label: "Something else" },
  "no-answer": { verdict: "omitted", label: "No answer" },
  "list-cut-short": { verdict: "omitted", label: "List cut short" },
  "record-missing": { verdict: "omitted", label: "Missing row" },
  "value-missing": { verdict: "omitted", label: "Missing value" },
  "record-repeated": { verdict: "hallucinated", label: "Repeated row" },
  "record-invented": { verdict: "hallucinated", label: "Invented row" },
  "value-invented": { verdict: "hallucinated", label: "Invented value" },
} as const satisfies Record<string, { verdict: Verdict; label: string }>;

export type MistakeKind = keyof typeof MISTAKES;

export const MISTAKE_KINDS = Object.keys(MISTAKES) as MistakeKind[];

/** A change to a field's rules under which a mistake would count as right. */
export type Remedy =
  | { ignoreStart: string }
  | { ignoreEnd: string }
  | { same: [string, string] }
  | { tolerance: number }
  | { dateOrder: DateOrder }
  | { byMeaning: true };

export interface Mistake {
  kind: MistakeKind;
  /**
   * How it was made, in words that follow "the answer", such as "leaves out the year". Mistakes of
   * one kind with the same words are made the same way.
   */
  way: string;
  /** The path at which the given value is expected, or of the row that is repeated. */
  elsewhere?: string;
  remedy?: Remedy;
}

import { z } from "zod";
import { listed, plural } from "./display";
import { UserError } from "./errors";
import { groupBy } from "./group-by";

const TYPES: Record<string, string> = {
  string: "text, given once",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a JSON object",
};

function describeBound(side: string, bound: number | bigint, origin: string): string {
  const amount = Number(bound);
  if (origin === "string") return `must have ${side} ${plural(amount, "character")}`;
  if (origin === "array") return `must have ${side} ${plural(amount, "item")}`;
  return `must be ${side} ${amount.toLocaleString("en-US", { maximumFractionDigits: 20 })}`;
}

/** What is wrong with a field, in our words and not the validator's. */
function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPES[issue.expected] ?? "of another kind"}`;
    case "too_big":
      return describeBound(issue.inclusive ? "at most" : "less than", issue.maximum, issue.origin);
    case "too_small":
      if (issue.input === "") return "is required";
      return describeBound(issue.inclusive ? "at least" : "more than", issue.minimum, issue.origin);
    case "invalid_value":
      return `must be ${listed(issue.values.map(String), "or")}`;
    case "invalid_format":
      return issue.format === "email"
        ? "must be an address such as name@example.com"
        : "is not written as it must be";
    case "unrecognized_keys":
      return `There is no field named ${listed(issue.keys, "or")}.`;
    default:
      return "has a value that cannot be used";
  }
}

/** Checks a request against a schema, and names the first field that does not fit. */
export function readInput<T extends z.ZodType>(schema: T, input: unknown): z.output<T> {
  const result = schema.safeParse(input, { error: describeIssue });
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  const subject = /^[a-z]/.test(message) ? "The request " : "";
  throw new UserError("bad_request", (path.length ? `${path.join(".")}: ` : subject) + message);
}

const isPrintable = (text: string) =>
  text.isWellFormed() && !/[^\P{Cc}\t\r\n]|[\u202a-\u202e\u2066-\u2069]/u.test(text);

export const paragraphs = (longest: number) =>
  z
    .string()
    .trim()
    .max(longest, `must have at most ${longest} characters`)
    .refine(isPrintable, "must not hold control characters");

export const line = (longest: number) =>
  paragraphs(longest).refine((text) => !/[\t\r\n]/.test(text), "must be one line");

// Unicode counts a few invisible fillers as letters.
const VISIBLE = /(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}]/u;

export const requiredLine = (longest: number) =>
  line(longest).refine((text) => VISIBLE.test(text), "must hold a letter or a digit");

export const link = line(500).refine(
  (text) => !text || (/^https?:\/\//i.test(text) && URL.canParse(text)),
  "must start with http:// or https://",
);

/** A checkbox, a query flag or a JSON boolean. */
export const flag = z.union(
  [z.boolean(), z.stringbool({ falsy: ["false", "0", "no", "off", ""] })],
  "must be true or false",
);

/** Yes, no, or left empty for unknown. */
export const optionalFlag = z.preprocess((value) => (value === "" ? null : value), flag.nullable());

/** A number field that may be left empty. */
export const optionalNumber = (schema: z.ZodNumber) =>
  z.preprocess(
    (value) => (typeof value === "string" ? (value.trim() ? Number(value) : null) : value),
    schema.nullable(),
  );

/** Repeated keys become lists. */
export function fieldsOf(entries: Iterable<[string, unknown]>): Record<string, unknown> {
  const fields = [...groupBy(entries, ([key]) => key)].map(([key, given]) => {
    const values = given.map(([, value]) => value);
    return [key, values.length > 1 ? values : values[0]];
  });
  return Object.fromEntries(fields);
}

/** A query parameter that may be repeated, or hold a list split by `separator`. */
export const listOf = (separator?: string) =>
  z
    .union([z.string(), z.array(z.string())])
    .default([])
    .transform((value) =>
      [
        ...new Set([value].flat().flatMap((each) => (separator ? each.split(separator) : each))),
      ].filter(Boolean),
    );

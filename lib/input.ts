import { z } from "zod";
import { UserError } from "./errors";

/** Checks a request against a schema, and names the first field that does not fit. */
export function readInput<T extends z.ZodType>(schema: T, input: unknown): z.output<T> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? "is required" : undefined),
  });
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new UserError("bad_request", `${path.length ? `${path.join(".")}: ` : ""}${message}`);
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

/** A checkbox, a query flag or a JSON boolean. */
export const flag = z.union(
  [z.boolean(), z.stringbool({ falsy: ["false", "0", "no", "off", ""] })],
  "must be true or false",
);

/** A number field that may be left empty. */
export const optionalNumber = (schema: z.ZodNumber) =>
  z.preprocess(
    (value) => (typeof value === "string" ? (value.trim() ? Number(value) : null) : value),
    schema.nullable(),
  );

/** Repeated keys become lists. */
export function fieldsOf(entries: Iterable<[string, unknown]>): Record<string, unknown> {
  const fields = new Map<string, unknown[]>();
  for (const [key, value] of entries) {
    if (!fields.has(key)) fields.set(key, []);
    fields.get(key)!.push(value);
  }
  return Object.fromEntries(
    [...fields].map(([key, values]) => [key, values.length > 1 ? values : values[0]]),
  );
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

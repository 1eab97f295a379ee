import {
  canonicalJson,
  isNumber,
  isObject,
  typeOf,
  type Json,
  type JsonObject,
} from "../../json/value";
import { ROUNDING } from "../work";
import { compilePattern } from "./pattern";

/** Says what is wrong with a value, if anything. */
export type Assertion = (value: Json) => string | undefined;

function type(names: Json, schema: JsonObject): Assertion {
  const allowed = new Set([names].flat());
  if (schema.nullable === true) allowed.add("null");
  const integers = allowed.has("integer");
  return (value) =>
    allowed.has(typeOf(value)) ||
    (integers && (typeof value === "bigint" || Number.isInteger(value)))
      ? undefined
      : `is ${typeOf(value)}, not ${[...allowed].join(" or ")}`;
}

function oneOf(values: Json): Assertion {
  const allowed = new Set([values].flat().map(canonicalJson));
  const message = `is not one of ${[...allowed].slice(0, 8).join(", ")}${allowed.size > 8 ? ", …" : ""}`;
  return (value) => (allowed.has(canonicalJson(value)) ? undefined : message);
}

type Measure = (value: Json) => number | bigint | undefined;
const amount: Measure = (value) => (isNumber(value) ? value : undefined);
const characters: Measure = (value) =>
  typeof value === "string" ? value.replace(/[\u{10000}-\u{10ffff}]/gu, "x").length : undefined;
const items: Measure = (value) => (Array.isArray(value) ? value.length : undefined);
const keys: Measure = (value) => (isObject(value) ? Object.keys(value).length : undefined);

function bound(
  measure: Measure,
  breaks: (measured: number | bigint, limit: number | bigint) => boolean,
  message: string,
) {
  return (limit: Json): Assertion =>
    (value) => {
      const measured = measure(value);
      return measured !== undefined && isNumber(limit) && breaks(measured, limit)
        ? message.replace("#", String(limit))
        : undefined;
    };
}

function isMultiple(value: number | bigint, unit: number | bigint): boolean {
  if (
    typeof value === "bigint" &&
    (typeof unit === "bigint" || (Number.isInteger(unit) && unit > 0))
  )
    return value % BigInt(unit) === 0n;
  const times = Number(value) / Number(unit);
  return (
    Math.abs(times - Math.round(times)) <= Math.max(ROUNDING, Math.abs(times) * 4 * Number.EPSILON)
  );
}

/**
 * The JSON Schema keywords that judge a value without descending into it. `format` is an
 * annotation.
 */
export const ASSERTIONS: Record<string, (argument: Json, schema: JsonObject) => Assertion> = {
  type,
  enum: oneOf,
  const: (value) => oneOf([value]),
  minimum: bound(amount, (a, b) => a < b, "is below #"),
  maximum: bound(amount, (a, b) => a > b, "is above #"),
  exclusiveMinimum: bound(amount, (a, b) => a <= b, "is not above #"),
  exclusiveMaximum: bound(amount, (a, b) => a >= b, "is not below #"),
  multipleOf: bound(amount, (a, b) => !isMultiple(a, b), "is not a multiple of #"),
  minLength: bound(characters, (a, b) => a < b, "is shorter than # characters"),
  maxLength: bound(characters, (a, b) => a > b, "is longer than # characters"),
  minItems: bound(items, (a, b) => a < b, "has fewer than # items"),
  maxItems: bound(items, (a, b) => a > b, "has more than # items"),
  minProperties: bound(keys, (a, b) => a < b, "has fewer than # keys"),
  maxProperties: bound(keys, (a, b) => a > b, "has more than # keys"),
  pattern(source) {
    const pattern = compilePattern(String(source));
    return (value) =>
      typeof value === "string" && pattern.matches?.(value) === false
        ? `does not match ${pattern.source}`
        : undefined;
  },
  uniqueItems: (unique) => (value) =>
    unique === true && Array.isArray(value) && new Set(value.map(canonicalJson)).size < value.length
      ? "repeats an item"
      : undefined,
};

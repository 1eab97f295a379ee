import {
  canonicalJson,
  isNumber,
  isObject,
  own,
  typeOf,
  type Json,
  type JsonObject,
} from "../../json/value";
import { ROUNDING } from "../work";
import { compilePattern } from "./pattern";
import { textOf } from "./resolve";

/** Says what is wrong with a value, if anything. */
export type Assertion = (value: Json) => string | undefined;

// prettier-ignore
const TYPE_BITS: Record<string, number> = {
  null: 1, boolean: 2, integer: 4, number: 4 | 8, string: 16, array: 32, object: 64,
};
export const ALL_TYPES = 127;

/** A value's type as a bit, so that a set of types is a number. */
export function typeBit(value: Json): number {
  if (typeof value === "string") return 16;
  if (typeof value === "number") return Number.isInteger(value) ? 4 : 8;
  if (typeof value === "object") return value === null ? 1 : Array.isArray(value) ? 32 : 64;
  return typeof value === "bigint" ? 4 : 2;
}

const typeNames = ({ type, nullable }: JsonObject) => [
  ...new Set([...(Array.isArray(type) ? type : [type]), ...(nullable === true ? ["null"] : [])]),
];

export const typeBits = (schema: JsonObject) =>
  typeNames(schema).reduce<number>((bits, name) => bits | (own(TYPE_BITS, textOf(name)) ?? 0), 0);

function type(_names: Json, schema: JsonObject): Assertion {
  const allowed = typeBits(schema);
  return (value) =>
    allowed & typeBit(value)
      ? undefined
      : `is ${typeOf(value)}, not ${typeNames(schema).map(textOf).join(" or ")}`;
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
    const pattern = compilePattern(textOf(source));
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

import { exactNumber, isNumber, type Json, type JsonObject } from "../../../json/value";
import { byKeys, type Matcher } from "../../column";
import { SchemaError } from "../../types";
import type { Subject } from "../semantic/subject";

/**
 * Makes the matcher for one field, from the metric's `params` and the field's `format` and subject.
 */
export type Metric = (params: JsonObject, format?: Json, subject?: Subject) => Matcher;

/** String metrics read a number as its text. */
export function asText(value: Json): string | undefined {
  return typeof value === "string" ? value : isNumber(value) ? String(value) : undefined;
}

/** Number metrics read numeric text as a number. */
export function asNumber(value: Json): number | bigint | undefined {
  if (typeof value !== "string") return isNumber(value) ? value : undefined;
  const text = value.trim();
  const whole = /^([+-]?\d{1,400})(?:\.0*)?$/.exec(text)?.[1];
  if (whole) return exactNumber(BigInt(whole));
  const numeric =
    text.length <= 400 &&
    /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) &&
    Number.isFinite(Number(text));
  return numeric ? exactNumber(Number(text)) : undefined;
}

export function byText(keyOf: (text: string) => string): Matcher {
  return byKeys((value) => {
    const text = asText(value);
    return text === undefined ? undefined : [keyOf(text)];
  });
}

export function numberParam(params: JsonObject, name: string, fallback: number): number {
  const value = params[name] ?? fallback;
  if (typeof value !== "number" || value < 0)
    throw new SchemaError(`The metric parameter "${name}" must be a number, zero or more.`);
  return value;
}

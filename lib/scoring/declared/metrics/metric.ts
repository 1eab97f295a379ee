import { isNumber, type Json, type JsonObject } from "../../../json/value";
import { byKeys, type Matcher } from "../../column";
import { SchemaError } from "../../types";
import { readNumber, type Numeric } from "../../values/number";
import type { Notation, Traits } from "../traits";

/** Makes the matcher for one field, from the metric's `params` and the field's traits. */
export type Metric = (params: JsonObject, traits: Traits) => Matcher;

/** String metrics read a number as its text. */
export function asText(value: Json): string | undefined {
  return typeof value === "string" ? value : isNumber(value) ? String(value) : undefined;
}

/** Number metrics read text that is one sum as that number. */
export function asNumber(value: Json, { decimalMark = "." }: Notation): Numeric | undefined {
  if (typeof value === "string") return readNumber(value, decimalMark);
  return isNumber(value) ? value : undefined;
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

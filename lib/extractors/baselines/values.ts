import { readMoment, readNumber } from "../../scoring";
import type { Phrase } from "./lines";
import type { Scalar } from "./shape";

/** A value, and the words that it was read from. */
export interface Reading {
  value: string | number | boolean;
  phrases: Phrase[];
}

/** How a value was tied to its field. */
export interface Match {
  /** After or under its label, as a ticked box, or in a table's column. */
  way: "label" | "tick" | "column";
  /** Of the label or heading to the field, from 0 to 1. */
  likeness: number;
  /** As good a label gave another value, or its table has columns that no field took. */
  doubted: boolean;
}

export type Matched = Reading & Match;
export type Readings = Map<Scalar, Matched>;

const UNIT = /(?<=[\d)]) ?(?:%|[a-z]{1,5}\.?)$/i;

export const isTick = (text: string) => /^(?:[x✓✔✗✘☑☒■]|\[x\])$/i.test(text);

function parse(text: string, { type, choices }: Scalar): Reading["value"] | undefined {
  if (choices.length) return choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  if (type === "string") return /[\p{L}\p{N}]/u.test(text) ? text : undefined;
  if (type === "date") return readMoment(text, "month first")?.day;
  if (type === "boolean") {
    if (isTick(text) || /^(?:y|yes|true)$/i.test(text)) return true;
    return /^(?:n|no|false)$/i.test(text) ? false : undefined;
  }
  const sum = readNumber(text.replace(UNIT, ""), ".");
  const number = sum === undefined ? undefined : Number(sum);
  return type === "number" || Number.isInteger(number) ? number : undefined;
}

/** Nothing if the words are no value of the field's type. */
export function readValue(phrases: Phrase[], field: Scalar): Reading | undefined {
  const text = phrases.map((phrase) => phrase.text.trim()).join(" ");
  const value = parse(text, field);
  return value === undefined ? undefined : { value, phrases };
}

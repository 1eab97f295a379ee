import { readDate } from "../../scoring";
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

const NUMBER =
  /^[$€£]? ?(?<sign>[-−(])?[$€£]? ?(?<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)\)? ?(?:%|[a-z]{1,5}\.?)?$/i;

function readNumber(text: string): number | undefined {
  const parts = NUMBER.exec(text)?.groups;
  if (!parts) return undefined;
  const number = Number(parts.digits!.replaceAll(",", ""));
  return Number.isFinite(number) ? (parts.sign && number ? -number : number) : undefined;
}

export const isTick = (text: string) => /^(?:[x✓✔✗✘☑☒■]|\[x\])$/i.test(text);

function parse(text: string, { type, choices }: Scalar): Reading["value"] | undefined {
  if (choices.length) return choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  if (type === "string") return /[\p{L}\p{N}]/u.test(text) ? text : undefined;
  if (type === "date") return readDate(text);
  if (type === "boolean")
    return (
      isTick(text) ||
      /^(?:y|yes|true)$/i.test(text) ||
      (/^(?:n|no|false)$/i.test(text) ? false : undefined)
    );
  const number = readNumber(text);
  return type === "number" || Number.isInteger(number) ? number : undefined;
}

/** Nothing if the words are no value of the field's type. */
export function readValue(phrases: Phrase[], field: Scalar): Reading | undefined {
  const text = phrases.map((phrase) => phrase.text.trim()).join(" ");
  const value = parse(text, field);
  return value === undefined ? undefined : { value, phrases };
}

import { UserError } from "../../errors";
import { exactNumber, type Json } from "../../json/value";
import {
  AMBIGUOUS,
  readDay,
  readNumber,
  type Branch,
  type DateOrder,
  type DecimalMark,
} from "../../scoring";
import { requireJson } from "../parsing/json-text";
import { fromPython } from "./python";
import type { Stored } from "./types";

/** How the rest of a sheet writes what one cell leaves open. */
export interface Notation {
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  /** What is still open stays text, for the benchmark's conventions to settle. */
  leavesAmbiguous?: boolean;
}

// Excel writes TRUE and FALSE in its user's language.
const TRUE = /^(true|t|yes|y|1|x|✓|wahr|ja|vrai|oui|verdadero|verdadeiro|s[íi]m?|vero|waar)$/i;
const FALSE = /^(false|f|no|n|0|falsch|nein|faux|non|falso|não|onwaar|nee)$/i;
const NO_VALUE = /^(null|none|nan|n\/?a|[-–—])$/i;
const FORMULA_ERROR = /^#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR.*|#{2,})$/;
const ROUNDED_DIGITS = /^\d[.,]\d+E\+\d\d$/;
const ISO_FORMATS: Json[] = ["date", "date-time", "time"];
const JSON_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;

export const typesOf = (branches: Branch[]) => new Set(branches.flatMap(({ types }) => types));
export const isNumeric = (types: Set<string>) => types.has("number") || types.has("integer");
export const isDay = (branches: Branch[]) =>
  branches.some((branch) => branch.keyword("format").includes("date"));
const isIso = (branches: Branch[]) =>
  branches.some((branch) => branch.keyword("format").some((name) => ISO_FORMATS.includes(name)));

/** `="0042"` and `'0042` are how people stop a spreadsheet from making a number of text. */
export const unguarded = (text: string) =>
  text.replace(/^="(.*)"$/, "$1").replace(/^'(?=\d+$|[=+@-])/, "");

const refusal = (where: string, text: string, why: string) =>
  new UserError("bad_input", `${where} is "${text.slice(0, 100)}", ${why}.`);

function readString(
  text: string,
  branches: Branch[],
  { dateOrder, leavesAmbiguous }: Notation,
  where: string,
) {
  if (ROUNDED_DIGITS.test(text))
    throw refusal(
      where,
      text,
      "which a spreadsheet has rounded. Format the column as text and enter it again",
    );
  if (!isDay(branches) || /^\d{4}-\d\d-\d\d$/.test(text)) return text;
  if (NO_VALUE.test(text)) return undefined;
  const day = readDay(text, dateOrder);
  if (day === AMBIGUOUS && leavesAmbiguous) return text;
  if (day === AMBIGUOUS)
    throw refusal(
      where,
      text,
      "in which the day or the month could come first. Write it as YYYY-MM-DD, or pick the order (--date-order)",
    );
  if (!day) throw refusal(where, text, "but the schema asks for a date. Write it as YYYY-MM-DD");
  return day;
}

/**
 * A cell's value as the type that the schema asks for, or nothing if the cell says there is none.
 */
export function readCell(
  shown: string,
  stored: Stored | undefined,
  branches: Branch[],
  notation: Notation,
  where: string,
): Json | undefined {
  const types = typesOf(branches);
  const isUntyped = !types.size;
  if (typeof stored === "number" && (isUntyped || isNumeric(types))) return exactNumber(stored);
  if (typeof stored === "boolean" && (isUntyped || types.has("boolean"))) return stored;
  if (typeof stored === "object" && "date" in stored && (isUntyped || isIso(branches)))
    return isDay(branches) ? stored.date.slice(0, 10) : stored.date;
  // Text pasted from a page brings spaces that look like any other.
  const text = unguarded(shown).replaceAll("\u00a0", " ");
  if (FORMULA_ERROR.test(text))
    throw refusal(where, text, "a spreadsheet's error. Correct or empty the cell");
  if (types.has("object") && text.startsWith("{")) return requireJson(fromPython(text), where);

  if (isUntyped || types.has("string")) {
    if ((isUntyped || isNumeric(types)) && JSON_NUMBER.test(text)) return Number(text);
    if (types.has("boolean") && /^(true|false)$/i.test(text)) return TRUE.test(text);
    return readString(text, branches, notation, where);
  }
  if (NO_VALUE.test(text)) return undefined;
  if (isNumeric(types)) {
    // In a whole number, a mark before three digits can only set off thousands.
    const wholeMark = text.includes(",") ? "." : ",";
    const amount = readNumber(
      text,
      notation.decimalMark ?? (types.has("number") ? undefined : wholeMark),
    );
    if (amount === AMBIGUOUS && notation.leavesAmbiguous) return text;
    if (amount === AMBIGUOUS)
      throw refusal(
        where,
        text,
        "whose mark could set off thousands or decimals. Leave out a thousands mark, or add a fourth decimal",
      );
    if (amount !== undefined) return amount;
  }
  if (types.has("boolean") && (TRUE.test(text) || FALSE.test(text))) return TRUE.test(text);
  const wanted = isNumeric(types)
    ? "a number, such as 1234.5"
    : types.has("boolean")
      ? "true or false"
      : "an object. Give each of its fields a column";
  throw refusal(where, text, `but the schema asks for ${wanted}`);
}

import { isObject, stringifyJson, type Json, type JsonObject } from "../../json/value";
import { textOf, type Branch } from "../schema/resolve";
import { SchemaError } from "../types";
import type { DateOrder } from "../values/date";
import type { DecimalMark } from "../values/number";
import { subjectOf, SUBJECTS, type Subject } from "./semantic/subject";

/** How a field writes what a single value may leave open. */
export interface Notation {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

/** What a field's schema says about matching, whichever metrics it has. */
export interface Traits extends Notation {
  format?: Json;
  subject?: Subject;
  /** Its `x-equivalents`. */
  equivalents?: JsonObject;
  /** The values of its `enum`, if there are several. */
  members?: Json[];
  /** Set on text where the schema takes a number too: the metrics for that number. */
  numberMetrics?: DeclaredMetric[];
}

export interface DeclaredMetric {
  name: string;
  params: JsonObject;
  /** Of the field that it judges. A cell that an earlier scorer judged has none. */
  traits?: Traits;
}

export const NOTATION_KEYWORDS = {
  dateOrder: "x-date-order",
  decimalMark: "x-decimal-mark",
} as const;

function oneOf<T extends string>(keyword: string, value: Json | undefined, allowed: T[]) {
  if (value === undefined || allowed.includes(value as T)) return value as T | undefined;
  const choices = allowed.map((each) => `"${each}"`).join(" or ");
  throw new SchemaError(`${keyword} must be ${choices}, not ${stringifyJson(value)}.`);
}

/** The notation that keywords state, given a way to look one up. */
export function statedNotation(valueOf: (keyword: string) => Json | undefined): Notation {
  const { dateOrder, decimalMark } = NOTATION_KEYWORDS;
  return {
    dateOrder: oneOf(dateOrder, valueOf(dateOrder), ["day first", "month first"]),
    decimalMark: oneOf(decimalMark, valueOf(decimalMark), [".", ","]),
  };
}

export const descriptionOf = (branch: Branch) =>
  [...branch.keyword("title"), ...branch.keyword("description")]
    .filter((text) => typeof text === "string")
    .join(" ");

export const statedSubject = (value: Json | undefined) =>
  oneOf("x-subject", value, [...SUBJECTS, "none" as const]);

/** What a field of text holds. `around` is what the schema says of the list that it is in. */
export function subjectOfBranch(branch: Branch, field: string, around = ""): Subject | undefined {
  const [format] = branch.keyword("format");
  if (format === "date" || format === "date-time") return "date";
  const stated = statedSubject(branch.keyword("x-subject")[0]);
  if (stated) return stated === "none" ? undefined : stated;
  return subjectOf(field, `${descriptionOf(branch)} ${around}`);
}

// The letters for day and year in English, German, French, Italian, Spanish, Dutch and Russian.
const DAY = "(?:dd?|tt|jj|gg|дд|day)";
const MONTH = "(?:mm?|мм|month)";
const YEAR = "(?:y{2,4}|j{2,4}|a{2,4}|гг(?:гг)?|year)";
const pattern = (first: string, second: string) =>
  String.raw`(?<![\p{L}./-])${first}([./ -])${second}\1${YEAR}(?!\p{L})`;
const SAYS: [DateOrder, RegExp][] = [
  ["day first", new RegExp(String.raw`${pattern(DAY, MONTH)}|\bday[ -]first\b`, "iu")],
  ["month first", new RegExp(String.raw`${pattern(MONTH, DAY)}|\bmonth[ -]first\b`, "iu")],
];

/** The order that a description such as "Invoice date, DD/MM/YYYY" gives, if it gives only one. */
export function describedOrder(branch: Branch): DateOrder | undefined {
  const text = [descriptionOf(branch), ...branch.keyword("format").map(textOf)].join(" ");
  if (!/yy|jj|aa|гг|year|first/i.test(text)) return undefined;
  const said = SAYS.filter(([, says]) => says.test(text));
  return said.length === 1 ? said[0]![0] : undefined;
}

/** The notation at a place: what its schema says, or else what holds around it. */
export function notationOf(branch: Branch, around: Notation): Notation {
  const stated = statedNotation((keyword) => branch.keyword(keyword)[0]);
  return {
    dateOrder: stated.dateOrder ?? describedOrder(branch) ?? around.dateOrder,
    decimalMark: stated.decimalMark ?? around.decimalMark,
  };
}

export const equivalentsOf = (branch: Branch) => branch.keyword("x-equivalents").find(isObject);

/** A list of codes is as often a union of constants as an `enum`. */
export function membersOf(branches: Branch[]): Json[] | undefined {
  const members = branches
    .flatMap((branch) => [...branch.keyword("enum").flat(), ...branch.keyword("const")])
    .filter((member) => typeof member !== "object");
  return members.length > 1 ? members : undefined;
}

import { plural, shortened } from "../display";
import { canonicalJson, isNumber, isObject, stringifyJson, typeOf, type Json } from "../json/value";
import { foldAccents, isBlank } from "../scoring";
import { differs, wordStretches } from "./text-difference";

const MAX_QUOTED = 60;
const MAX_NAMED_CHANGES = 2;

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a record",
};

/** A value cut short, with no marks around a text. */
export function shown(value: Json, length = MAX_QUOTED): string {
  return shortened(typeof value === "string" ? value : stringifyJson(value), length);
}

export const quote = (value: Json) =>
  typeof value === "string" ? `“${shown(value)}”` : shown(value);

let numerals: Intl.NumberFormat | undefined;

export const numeral = (value: number) =>
  (numerals ??= new Intl.NumberFormat("en-US", { maximumSignificantDigits: 10 })).format(value);

const SLIGHT_DIFFERENCES: [string, (text: string) => string][] = [
  ["spacing", (text) => text.replace(/\s/g, "")],
  ["capitals", (text) => text.toLowerCase()],
  ["accents", foldAccents],
  ["punctuation", (text) => text.replace(/[\s.,;:'"‘’“”]/g, "")],
];

/** The one respect in which two texts differ, if it is a slight one. */
export function slightDifference(expected: string, given: string): string | undefined {
  const [name] = SLIGHT_DIFFERENCES.find(([, fold]) => fold(expected) === fold(given)) ?? [];
  // Between digits, a point or a comma is part of the number.
  const numbersIn = (text: string) => String(text.match(/\d[\d.,]*\d|\d/g));
  return name !== "punctuation" || numbersIn(expected) === numbersIn(given) ? name : undefined;
}

function describeTexts(expected: string, given: string): string {
  const slight = slightDifference(expected, given);
  if (slight) return `The answer differs only in ${slight}`;
  const changes = wordStretches(expected, given).filter(differs);
  const bare = (text: string) => text.replace(/^[\s,;]{1,9}|[\s,;]{1,9}$/g, "") || text;
  const named = changes.slice(0, MAX_NAMED_CHANGES).map((change) => {
    if (!change.expected) return `adds ${quote(bare(change.given))}`;
    if (!change.given) return `leaves out ${quote(bare(change.expected))}`;
    return `has ${quote(change.given)} in place of ${quote(change.expected)}`;
  });
  const more = changes.length - named.length;
  const parts = more ? [...named, `differs in ${plural(more, "more place")}`] : named;
  return `The answer ${new Intl.ListFormat("en").format(parts)}`;
}

function describeNumbers(expected: number | bigint, given: number | bigint): string {
  const isWhole = (value: number | bigint) => typeof value === "bigint" || Number.isInteger(value);
  const gap =
    isWhole(expected) && isWhole(given)
      ? Number(BigInt(given) - BigInt(expected))
      : Number(given) - Number(expected);
  // Subtraction leaves noise below the last digit that the two numbers can hold.
  const unit = 10 ** (Math.ceil(Math.log10(Math.abs(Number(expected)) || Math.abs(gap))) - 14);
  const rounded = Number.isInteger(gap) ? gap : Math.round(gap / unit) * unit || gap;
  return `The answer is ${numeral(Math.abs(rounded))} too ${gap > 0 ? "high" : "low"}`;
}

function describeLists(expected: Json[], given: Json[]): string {
  const lacking = (from: Json[], others: Json[]) => {
    const known = new Set(others.map(canonicalJson));
    return from.filter((item) => !known.has(canonicalJson(item)));
  };
  const name = (verb: string, items: Json[]) =>
    items.length
      ? [`${verb} ${quote(items[0]!)}${items.length > 1 ? ` (and ${items.length - 1} more)` : ""}`]
      : [];
  const parts = [
    ...name("leaves out", lacking(expected, given)),
    ...name("adds", lacking(given, expected)),
  ];
  if (parts.length) return `The answer's list ${parts.join(" and ")}`;
  return expected.length === given.length
    ? "The answer has the same items in another order"
    : `The answer has ${plural(given.length, "item")} in place of ${expected.length}`;
}

/** How an answer differs from the expected value, as the start of a sentence. */
export function describeDifference(expected: Json, given: Json): string {
  if (isBlank(expected) && !isBlank(given))
    return `A blank is expected, but the answer gives ${quote(given)}`;
  if (isBlank(given) && !isBlank(expected))
    return `The answer is blank, but ${quote(expected)} is expected`;
  if (isBlank(given))
    return `The answer writes its blank as ${stringifyJson(given)} in place of ${stringifyJson(expected)}`;
  if (typeof expected === "string" && typeof given === "string")
    return describeTexts(expected, given);
  if (isNumber(expected) && isNumber(given)) return describeNumbers(expected, given);
  if (Array.isArray(expected) && Array.isArray(given)) return describeLists(expected, given);
  if (typeOf(expected) !== typeOf(given))
    return `The answer is ${TYPE_NAMES[typeOf(given)]} where ${TYPE_NAMES[typeOf(expected)]} is expected`;
  if (isObject(expected)) return describeTexts(canonicalJson(expected), canonicalJson(given));
  return `The answer is ${quote(given)} in place of ${quote(expected)}`;
}

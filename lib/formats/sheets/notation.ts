import { exactNumber } from "../../json/value";
import { isoDate, readDate } from "../../scoring";

// Numbers and dates as spreadsheets write them in different countries.

export type DecimalMark = "." | ",";
export type DateOrder = "day first" | "month first";
export const AMBIGUOUS = Symbol("ambiguous");

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|kr\.?|zł|Kč)`;
const AMOUNT = new RegExp(
  String.raw`^([-+(]?)${CURRENCY}?([-+(]?)([\d.,'’]+)([eE][-+]?\d+)?(\)?)${CURRENCY}?([-)]?)$`,
  "u",
);
// Thousands come in threes, or in India's twos before the last three.
const DIGITS = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?$/,
  ",": /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?$/,
};
const MAX_NUMBER_LENGTH = 100;

function readWith(mark: DecimalMark, text: string): number | bigint | undefined {
  if (text.length > MAX_NUMBER_LENGTH) return undefined;
  const tight = text
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))|(?<!\d)\s|\s(?!\d)/g, "");
  const [, before, inside, digits = "", exponent = "", closing, after] = AMOUNT.exec(tight) ?? [];
  const sign = `${before}${inside}${closing}${after}`;
  if (!/\d/.test(digits) || !DIGITS[mark].test(digits) || !["", "+", "-", "()"].includes(sign))
    return undefined;
  const bare = digits.replaceAll(mark === "." ? "," : ".", "").replace(",", ".");
  const written = `${sign === "-" || sign === "()" ? "-" : ""}${bare}${exponent}`;
  if (/^-?\d+$/.test(written)) return exactNumber(BigInt(written));
  return Number.isFinite(Number(written)) ? exactNumber(Number(written)) : undefined;
}

const MARKS = [".", ","] as const;

/** The decimal marks that some of these texts can only be read with. */
export function decimalMarksIn(texts: string[]): DecimalMark[] {
  const needs = (mark: DecimalMark, text: string) =>
    readWith(mark, text) !== undefined && readWith(mark === "." ? "," : ".", text) === undefined;
  const marked = texts.filter((text) => /[.,]/.test(text));
  return MARKS.filter((mark) => marked.some((text) => needs(mark, text)));
}

/** `usual` decides between the two readings of 1,234 or 1.234. */
export function readAmount(text: string, usual: DecimalMark | undefined) {
  const point = readWith(".", text);
  const comma = readWith(",", text);
  if (point === undefined || comma === undefined || point === comma) return point ?? comma;
  if (!usual) return AMBIGUOUS;
  return usual === "." ? point : comma;
}

const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]0?0:00(?::00)?)?$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?: 0?0:00(?::00)?)?$/;

function orderOf(text: string): DateOrder | undefined {
  const [, first, mark, second] = YEAR_LAST.exec(text) ?? [];
  if (Number(second) > 12) return "month first";
  return Number(first) > 12 || mark === "." ? "day first" : undefined;
}

/** The order of day and month, if these texts show one and only one. */
export function dateOrderIn(texts: string[]): DateOrder | undefined {
  const orders = new Set(texts.flatMap((text) => orderOf(text) ?? []));
  return orders.size === 1 ? [...orders][0] : undefined;
}

/** As `YYYY-MM-DD`. `usual` decides between the two readings of 03/04/2024. */
export function readDay(text: string, usual: DateOrder | undefined) {
  const [, year, month, day] = YEAR_FIRST.exec(text) ?? [];
  if (year) return isoDate(Number(year), Number(month), Number(day));
  const [, first, , second, last] = YEAR_LAST.exec(text) ?? [];
  // Excel writes 4-Mar-24, and takes two digits below 30 for this century.
  const fullYear = (digits: string) =>
    Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 30 ? 2000 : 1900);
  if (!last)
    return readDate(
      text.replace(/^(\d\d?)-([a-z]+)-(\d+)$/i, (_, d, m, y: string) => `${d} ${m} ${fullYear(y)}`),
    );
  const order = orderOf(text) ?? usual;
  if (!order && Number(first) !== Number(second)) return AMBIGUOUS;
  return order === "day first"
    ? isoDate(fullYear(last), Number(second), Number(first))
    : isoDate(fullYear(last), Number(first), Number(second));
}

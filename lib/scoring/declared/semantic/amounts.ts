import { plainDigits, readSum } from "../../values/number";
import type { Traits } from "../traits";
import { CODE, digitsOf, SIGN, takeCurrencies } from "./currencies";
import { OPENS_WITH_UNIT } from "./units";
import { NUMBER_WORDS } from "./vocabulary";

export const SCALES: Record<string, number> = {
  thousand: 3,
  million: 6,
  billion: 9,
  bn: 9,
  trillion: 12,
};
/** These are scales only in a sum of money: "100m" may be a distance. */
const SHORT_SCALES: Record<string, string> = {
  k: "thousand",
  m: "million",
  mm: "million",
  mn: "million",
  b: "billion",
};

const SHORT_SCALE = new RegExp(
  String.raw`((?:${SIGN}|\b${CODE}) ?[\d.,]{1,20} ?)(k|m[mn]?|b)\b`,
  "giu",
);
const SUM_IN_PARENTHESES = /(\p{Sc}) ?\(([\d.,]{1,40})\)|\((\p{Sc}) ?([\d.,]{1,40})\)/gu;
/** Japanese accounts mark a loss with a triangle. Elsewhere it may as well mean a rise. */
const TRIANGLE = /[△▲] ?(?=[\d.,]{1,40}[千百万億]{0,2}円|¥)/g;
// Parentheses also hold years, area codes, issues of a volume, the numbers of items, and repeats as
// in "ten (10)".
const SPELT = [...NUMBER_WORDS.keys(), "hundred"].join("|");
const IN_PARENTHESES = new RegExp(
  String.raw`\((?<!(?:\S|\d |(?:${SPELT}|percent) )\()(\d{1,3}[.,][\d.,]{1,40}%?|\d{1,3}%|\d{2,3}|\d{5,40})\)(?! ?-?\d)`,
  "gi",
);

const NO_SUMS = new Set<string>();

/** A year that opens a range or stands in parentheses is no loss. */
const YEAR = /^\(? ?(?:19|20)\d\d ?[-)]$/;
const HAS_CENTS_OR_GROUPS = /[.,]\d\d(?!\d)|\d[., ]\d{3}|[.,/]-/;

/** A text that is one sum, as `foldAmounts` writes it. */
function foldSum(source: string, { subject, decimalMark }: Traits) {
  const sum = YEAR.test(source) ? undefined : readSum(source);
  if (!sum || sum.exponent) return undefined;
  // Before a bare number, a currency's letters are as often a code's: R12, TL 500, TOP 10.
  const isMoney =
    subject === "quantity" || (subject !== "code" && HAS_CENTS_OR_GROUPS.test(source));
  if (/\p{L}/u.test(source) && !isMoney) return undefined;
  const mark = decimalMark ?? ".";
  const digits = plainDigits(sum, mark) ?? plainDigits(sum, mark === "." ? "," : ".");
  if (digits === undefined) return undefined;
  // Where the mark is known, 1.250 has one reading, and a closing zero says so to `isQuantity`.
  const isKnown = subject !== "code" && (decimalMark || digits !== sum.digits);
  const number = isKnown && /\.\d{3}$/.test(digits) ? `${digits}0` : digits;
  const sums = new Set(sum.currency ? [digitsOf(number)] : []);
  return { text: sum.negative ? `-${number}` : number, currencies: sum.currency ?? "", sums };
}

/** Takes the currencies out of a text, and writes its numbers with a point and a minus sign. */
export function foldAmounts(source: string, traits: Traits) {
  if (!/[\d\p{Sc}]/u.test(source)) return { text: source, currencies: "", sums: NO_SUMS };
  if (/^\d+$/.test(source)) return { text: source, currencies: "", sums: NO_SUMS };
  const whole = foldSum(source, traits);
  if (whole) return whole;
  const ungroup = (number: string) => number.replace(/[ .']/g, "").replace(",", ".");
  const signed = source
    .replace(
      SHORT_SCALE,
      (_, amount: string, scale: string) => amount + SHORT_SCALES[scale.toLowerCase()],
    )
    .replace(SUM_IN_PARENTHESES, "$1$3-$2$4")
    .replace(TRIANGLE, "-");
  const { text: bare, currencies, sums } = takeCurrencies(signed);
  const text = bare
    .trim()
    // Groups marked by points, where those cannot be decimal ones.
    .replace(/(?<![\d.,])\d{1,3}(?:(?:\.\d{3}){1,6},\d\d?|(?:\.\d{3}){2,6})(?![.,]?\d)/g, ungroup)
    .replace(/^-?\d{1,40},\d\d?(?![\d.,])/, (number, _, all: string) => {
      const rest = all.slice(number.length);
      return !rest || OPENS_WITH_UNIT.test(rest) ? ungroup(number) : number;
    })
    .replace(/^\( ?([\d.,]{1,40}(?: ?(?:%|[a-z]{1,8}))?) ?\)( ?%)?$/i, "-$1$2")
    .replace(IN_PARENTHESES, "-$1")
    .replace(/^(?!(?:19|20)\d\d-)([\d.,]{1,40}%?) ?-$/, "-$1")
    .replace(/(?<=^|[:=] )- {1,2}(?=[\d.,]{1,40} ?\S{0,8}$)/, "-");
  return { text, currencies, sums };
}

/**
 * Moves the point by text, so that no digit is rounded. Leading zeros stay: they belong to
 * identifiers.
 */
export function canonicalNumber(number: string, zeros: number): string {
  if (!zeros && !/[.,]/.test(number)) return number || "0";
  const [whole = "", fraction = ""] = number.replaceAll(",", "").split(".");
  const padded = fraction.padEnd(zeros, "0");
  const integer = zeros ? (whole + padded.slice(0, zeros)).replace(/^0+(?=\d)/, "") : whole || "0";
  const rest = padded.slice(zeros).replace(/(?<!0)0+$/, "");
  return rest ? `${integer}.${rest}` : integer;
}

import { exactNumber } from "../../json/value";
import { foldPrinted } from "../text/fold";
import { AMBIGUOUS, type Ambiguous } from "./ambiguous";
import { currencyOf } from "./currency";

export type DecimalMark = "." | ",";
export type Numeric = number | bigint;

/** A sum as it is printed, taken apart. */
export interface Sum {
  negative: boolean;
  /** With their points and commas. */
  digits: string;
  exponent: string;
  currency?: string;
}

const MAX_LENGTH = 400;
// The point of "Rs.500" is the mark's, and that of "$.50" is the number's.
const PARTS = /^(\D*?)((?:(?<![\p{L}/])[.,])?\d[\d.,]*)([eE][-+]?\d+)?(\D*)$/u;
const GROUPED_BY_SPACES = /(?<![\d.,])\d{1,3}(?:[ '’]\d{3})+(?!\d)/;
/** "12,-", "12.--" and India's "500/-" say that there are no cents. */
const NO_CENTS = /(?<=\d)(?:[.,]--?|\/-)(?!\d)/;
/** Japanese accounts mark a loss with a triangle. Elsewhere it may as well mean a rise. */
const TRIANGLE = /^[△▲](?=.*[円¥])/;
// Thousands come in threes, or in India's twos before the last three.
const DIGITS = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?$/,
  ",": /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?$/,
};

/** The currencies named on one side of the digits, as in "USD $". An unknown word gives undefined. */
function currenciesIn(side: string): (string | undefined)[] {
  const marks = side.split(/[-+() ]+/).filter(Boolean);
  const whole = marks.length > 1 ? currencyOf(marks.join("")) : undefined;
  return whole ? [whole] : marks.map(currencyOf);
}

/** The parts of a text that is one sum and nothing else. */
export function readSum(text: string): Sum | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const tidy = foldPrinted(text)
    .replace(GROUPED_BY_SPACES, (grouped) => grouped.replace(/\D/g, ""))
    .replace(NO_CENTS, "")
    .replace(TRIANGLE, "-");
  const [, before = "", digits, exponent = "", after = ""] = PARTS.exec(tidy) ?? [];
  if (!digits) return undefined;
  const signs = `${before}0${after}`.replace(/[^-+()0]/g, "");
  if (!["0", "+0", "-0", "0-", "(0)"].includes(signs)) return undefined;
  const currencies = [...currenciesIn(before), ...currenciesIn(after)];
  if (currencies.includes(undefined)) return undefined;
  // A dash after letters joins the parts of a code, such as R-12.
  if (/^\p{L}{1,2}-$/u.test(before) && !/[.,]/.test(digits)) return undefined;
  // Beside a code, as in "$5 CAD", a dollar sign says nothing more.
  const currency = currencies.find((each) => each !== "usd") ?? currencies[0];
  return { negative: /[-(]/.test(signs), digits, exponent, currency };
}

/** A sum's digits without grouping and with a point, if its decimal mark can be this one. */
export function plainDigits({ digits }: Sum, mark: DecimalMark): string | undefined {
  if (!DIGITS[mark].test(digits)) return undefined;
  return digits.replaceAll(mark === "." ? "," : ".", "").replace(",", ".");
}

function valueOf(sum: Sum, mark: DecimalMark): Numeric | undefined {
  const digits = plainDigits(sum, mark);
  if (digits === undefined) return undefined;
  const written = `${sum.negative ? "-" : ""}${digits}${sum.exponent}`;
  const whole = /^(-?\d+)(?:\.0*)?$/.exec(written)?.[1];
  if (whole) return exactNumber(BigInt(whole));
  return Number.isFinite(Number(written)) ? exactNumber(Number(written)) : undefined;
}

/**
 * The number that a text wholly is, with any grouping, currency mark or parentheses for minus.
 * `usual` decides between the two readings of 1,234 or 1.234.
 */
export function readNumber(text: string, usual: DecimalMark): Numeric | undefined;
export function readNumber(text: string, usual?: DecimalMark): Numeric | Ambiguous | undefined;
export function readNumber(text: string, usual?: DecimalMark) {
  const sum = readSum(text);
  if (!sum) return undefined;
  if (usual) return valueOf(sum, usual) ?? valueOf(sum, usual === "." ? "," : ".");
  const point = valueOf(sum, ".");
  const comma = valueOf(sum, ",");
  if (point === undefined || comma === undefined || point === comma) return point ?? comma;
  return AMBIGUOUS;
}

/** The decimal mark that a text can only be read with, if there is one. */
export function decimalMarkOf(text: string): DecimalMark | undefined {
  const sum = /[.,٫]/.test(text) ? readSum(text) : undefined;
  if (!sum) return undefined;
  const point = DIGITS["."].test(sum.digits);
  if (point !== DIGITS[","].test(sum.digits)) return point ? "." : ",";
  // Nobody writes thousandths of a rupiah or a dong.
  const isGrouped = point && (sum.currency === "idr" || sum.currency === "vnd");
  return isGrouped && sum.digits.includes(".") ? "," : undefined;
}

/** The decimal marks that some of these texts can only be read with. */
export function decimalMarksIn(texts: string[]): DecimalMark[] {
  const shown = new Set(texts.map(decimalMarkOf));
  return ([".", ","] as const).filter((mark) => shown.has(mark));
}

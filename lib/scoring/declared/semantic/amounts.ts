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

const CODE = "(?:usd|eur|gbp|jpy|inr|cad|aud|chf|cny)";
const CURRENCIES: Record<string, string> = {
  $: "usd",
  "€": "eur",
  "£": "gbp",
  "¥": "jpy",
  "₹": "inr",
};
const BEFORE_AMOUNT = String.raw`(?:\bUS ?)?[$€£¥₹]|\b${CODE}(?= ?[$(-]?\d)`;
const AFTER_AMOUNT = String.raw`(?<=(?:\d\)?|illion) ?)(?:${CODE}|(?:u\.?s\.? )?dollars?|euros?)\b`;
const CURRENCY = new RegExp(`${BEFORE_AMOUNT}|${AFTER_AMOUNT}`, "gi");
const SHORT_SCALE = new RegExp(
  String.raw`((?:[$€£¥₹]|\b${CODE}) ?[\d.,]{1,20} ?)(k|m[mn]?|b)\b`,
  "gi",
);
const SUM_IN_PARENTHESES = /([$€£¥₹]) ?\(([\d.,]{1,40})\)|\(([$€£¥₹]) ?([\d.,]{1,40})\)/g;
// Parentheses also hold years, area codes, issues of a volume, the numbers of items, and repeats as
// in "ten (10)".
const SPELT = [...NUMBER_WORDS.keys(), "hundred"].join("|");
const IN_PARENTHESES = new RegExp(
  String.raw`(?<!\S|\d |(?:${SPELT}|percent) )\((\d{1,3}[.,][\d.,]{1,40}%?|\d{1,3}%|\d{2,3}|\d{5,40})\)(?! ?-?\d)`,
  "gi",
);

function currencyOf(written: string): string {
  return /dollar/i.test(written)
    ? "usd"
    : (CURRENCIES[written.at(-1)!] ?? written.slice(0, 3).toLowerCase());
}

/** Takes the currencies out of a text, and writes its numbers with a point and a minus sign. */
export function foldAmounts(source: string): { text: string; currencies: string } {
  const currencies = new Set<string>();
  const ungroup = (number: string) => number.replace(/[ .']/g, "").replace(",", ".");
  const text = source
    .replace(
      SHORT_SCALE,
      (_, amount: string, scale: string) => amount + SHORT_SCALES[scale.toLowerCase()],
    )
    .replace(SUM_IN_PARENTHESES, "$1$3-$2$4")
    .replace(CURRENCY, (written) => (currencies.add(currencyOf(written)), ""))
    .trim()
    // Groups marked by spaces, or by points where those cannot be decimal ones.
    .replace(/(?<=^[(-]?)\d{1,3}(?: \d{3}){1,6}(?:,\d\d?)?(?=(?:\.\d+)?\)?$)/, ungroup)
    .replace(/(?<![\d.,])\d{1,3}(?:(?:\.\d{3}){1,6},\d\d?|(?:\.\d{3}){2,6})(?![.,]?\d)/g, ungroup)
    .replace(/^-?\d{1,40},\d\d?(?= ?%?$)/, ungroup)
    .replace(/^\( ?([\d.,]{1,40}(?: ?(?:%|[a-z]{1,8}))?) ?\)( ?%)?$/i, "-$1$2")
    .replace(IN_PARENTHESES, "-$1")
    .replace(/^([\d.,]{1,40})-$/, "-$1")
    .replace(/^- (?=[\d.,]{1,40}%?$)/, "-");
  return { text, currencies: [...currencies].join() };
}

/**
 * Moves the point by text, so that no digit is rounded. Leading zeros stay: they belong to
 * identifiers.
 */
export function canonicalNumber(number: string, zeros: number): string {
  const [whole = "", fraction = ""] = number.replaceAll(",", "").split(".");
  const padded = fraction.padEnd(zeros, "0");
  const integer = zeros ? (whole + padded.slice(0, zeros)).replace(/^0+(?=\d)/, "") : whole || "0";
  const rest = padded.slice(zeros).replace(/(?<!0)0+$/, "");
  return rest ? `${integer}.${rest}` : integer;
}

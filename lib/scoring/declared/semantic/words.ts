import { isoDate, MONTH, monthNumber, readDate, WEEKDAY } from "../../text/dates";
import { foldAccents } from "../../text/fold";
import { SHORT_PHRASES, SHORT_WORDS } from "./vocabulary";

export interface Word {
  /** In lower case. A number or date is canonical and stands in brackets, so that joining words cannot merge two. */
  text: string;
  /** Written with a capital inside a sentence, as a name is. */
  capital: boolean;
}

const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th)?`;
const LEAD = String.raw`\b(?:${WEEKDAY}\.?,? )?`;
const MONTH_FIRST = new RegExp(String.raw`${LEAD}(${MONTH})\.? ${DAY},? ?(\d{4})\b`, "gi");
const DAY_FIRST = new RegExp(String.raw`${LEAD}${DAY}(?: day)?(?: of)?[ -](${MONTH})\.?,?[ -](\d{4})\b`, "gi");
const MONTH_ONLY = new RegExp(String.raw`^(?:(${MONTH})\.?,? (\d{4})|(0?[1-9]|1[0-2])/(\d{4}))$`, "i");
const SCALES: Record<string, number> = {
  thousand: 3,
  k: 3,
  million: 6,
  mm: 6,
  m: 6,
  billion: 9,
  bn: 9,
  b: 9,
  trillion: 12,
};
const CURRENCIES: Record<string, string> = { $: "usd", "€": "eur", "£": "gbp", "¥": "jpy", "₹": "inr" };
const CURRENCY =
  /(?:\bUS)?[$€£¥₹]|\b(?:USD|EUR|GBP|JPY|INR|CAD|AUD|CHF|CNY)(?= ?[(-]?\d)|(?<=\d ?)(?:USD|EUR|GBP|JPY|INR|CAD|AUD|CHF|CNY)\b/g;

const WORD = new RegExp(
  [
    String.raw`(?<date>\d{4}-\d\d-\d\d(?!\d))`,
    String.raw`(?<dotted>\d+(?:\.\d+){2,})`,
    String.raw`(?<sign>(?<![\p{L}\p{N}]|\d )-)?(?<number>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\p{N}.])\.\d+)(?:(?:st|nd|rd|th)\b| ?(?<scale>thousand|million|billion|trillion|bn)\b)?`,
    String.raw`\p{L}(?:\.\p{L}(?![\p{L}\p{M}]))+`,
    String.raw`[\p{L}\p{M}]+(?:\+{1,2}|#)?`,
    String.raw`[\p{N}%&<>=≤≥±]|(?<=\d)\+`,
  ].join("|"),
  "giu",
);

function foldDates(text: string): string {
  if (!/\d/.test(text)) return text;
  const [, name, year, month, year2] = MONTH_ONLY.exec(text) ?? [];
  if (year ?? year2) return `${year ?? year2}-${String(month ?? monthNumber(name!)).padStart(2, "0")}`;
  // A time of day is part of the meaning.
  const whole = text.includes(":") ? undefined : readDate(text);
  return (whole ?? text)
    .replace(
      MONTH_FIRST,
      (all, m: string, d: string, y: string) => isoDate(Number(y), monthNumber(m), Number(d)) ?? all,
    )
    .replace(DAY_FIRST, (all, d: string, m: string, y: string) => isoDate(Number(y), monthNumber(m), Number(d)) ?? all);
}

/** Moves the point by text, so that no digit is rounded. Leading zeros stay: they belong to identifiers. */
function canonicalNumber(number: string, zeros: number): string {
  const [whole = "", fraction = ""] = number.replaceAll(",", "").split(".");
  const padded = fraction.padEnd(zeros, "0");
  const integer = zeros ? (whole + padded.slice(0, zeros)).replace(/^0+(?=\d)/, "") : whole || "0";
  const rest = padded.slice(zeros).replace(/(?<!0)0+$/, "");
  return rest ? `${integer}.${rest}` : integer;
}

/** Splits a text into words, with accents, dates and number formats folded. Its currencies are set apart. */
export function readWords(source: string): { words: Word[]; currencies: string } {
  const currencies: string[] = [];
  const text = foldDates(
    foldAccents(source)
      .replace(/\s+/g, " ")
      .trim()
      .replace(/[‐-―−]/g, "-"),
  )
    .replace(
      /([$€£¥₹] ?[\d.,]{1,20})(k|mm?|b)\b/gi,
      (_, amount: string, scale: string) =>
        `${amount} ${Object.keys(SCALES).find((name) => SCALES[name] === SCALES[scale.toLowerCase()])}`,
    )
    .replace(CURRENCY, (sign) => (currencies.push(CURRENCIES[sign.at(-1)!] ?? sign.toLowerCase()), ""))
    .replace(/^ ?\( ?([\d.,]+(?: ?(?:%|[a-z]+))?) ?\)( ?%)? ?$/i, "-$1$2")
    .replace(/\bcan['’]t\b/gi, "cannot")
    .replace(/n['’]t\b/gi, " not")
    .replace(/['’]/g, "");

  const words: Word[] = [];
  for (const match of text.matchAll(WORD)) {
    const { date, dotted, sign = "", number, scale = "" } = match.groups!;
    const figure = date ?? dotted ?? (number && sign + canonicalNumber(number, SCALES[scale.toLowerCase()] ?? 0));
    const opensSentence = match.index === 0 || /[.!?:] $/.test(text.slice(match.index - 2, match.index));
    words.push({
      text: figure ? `[${figure}]` : match[0].toLowerCase().replaceAll(".", ""),
      capital: !opensSentence && /^\p{Lu}/u.test(match[0]),
    });
  }
  return { words, currencies: currencies.join() };
}

const PHRASES = [...SHORT_PHRASES].map(([phrase, short]) => ({ long: phrase.split(" "), short: short.split(" ") }));
const PHRASE_STARTS = new Set(PHRASES.map(({ long }) => long[0]));

/** Shortens usual phrases and words, and drops a leading "The" or "State of". */
export function abbreviate(words: Word[]): Word[] {
  const result: Word[] = [];
  let at = words.length > 1 && words[0]!.text === "the" ? 1 : 0;
  if (
    ["state", "commonwealth"].includes(words[at]?.text ?? "") &&
    words[at + 1]?.text === "of" &&
    words[at + 2]?.capital
  )
    at += 2;
  while (at < words.length) {
    const { text, capital } = words[at]!;
    const phrase =
      PHRASE_STARTS.has(text) &&
      PHRASES.find(({ long }) => long.every((word, offset) => words[at + offset]?.text === word));
    for (const word of phrase ? phrase.short : [text]) result.push({ text: SHORT_WORDS.get(word) ?? word, capital });
    at += phrase ? phrase.long.length : 1;
  }
  return result;
}

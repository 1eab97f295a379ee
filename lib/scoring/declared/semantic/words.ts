import type { Traits } from "../traits";
import { canonicalNumber, foldAmounts, SCALES } from "./amounts";
import { accentedWords, foldCharacters } from "./characters";
import { digitsOf } from "./currencies";
import { foldDatesInText, foldTimesInText, weekdaysIn } from "./dates";
import { OPENS_WITH_UNIT, unitByCase } from "./units";
import { BEFORE_QUANTITY, LABELLED, NUMBERED, SHARED_SHORT_FORMS } from "./vocabulary";

export interface Word {
  /**
   * In lower case. A number or date is canonical and stands in brackets, so that joining words
   * cannot merge two.
   */
  text: string;
  /** Written with a capital inside a sentence, as a name is, or standing where a label does. */
  capital: boolean;
}

/** What a text may leave out but not contradict, such as its currency, by topic. */
export type Details = Map<string, string>;

/** The word that follows the number of an ordinal. */
export const ORDINAL = "th";

export const isFigure = (word: Word | undefined) => word?.text.startsWith("[") ?? false;

// Every repeat is bounded, since the engine keeps a stack entry for each turn of one.
const DIGITS = String.raw`\d{1,400}`;
const GROUPED = String.raw`[1-9]\d{0,2}(?:,\d\d){0,9}(?:,\d{3}){1,99}(?!\d)`;
/** Its groups are a literal, or a number's sign, digits, ordinal ending and scale. Names would slow it. */
const WORD = [
  // Dates, versions and the numbers of sections, in which 2.10 is not 2.1.
  String.raw`(?=\d)(\d{4}-\d\d-\d\d(?!\d)|${DIGITS}(?:\.${DIGITS}){2,99}|(?<=(?:\b(?:${NUMBERED.join("|")}))[.:]? ?)${DIGITS}\.${DIGITS})`,
  String.raw`((?<![\p{L}\p{N}%]|[\d%] )-|(?<=\d ?e|\b(?:utc|gmt))-)?((?:${GROUPED}|${DIGITS})(?:\.${DIGITS})?|(?<![\p{L}\p{N}.])\.${DIGITS})(?:(st|nd|rd|th)\b| ?(thousand|million|billion|trillion|bn)\b)?`,
  // A grade or a test's result, such as BBB- or HER2-.
  String.raw`\b(?:[a-d]{1,3}|o)-(?= )|(?<=[\p{L}\d%])-(?=$|[,;)/]| \()`,
  String.raw`\p{L}(?:\.\p{L}(?![\p{L}\p{M}])){1,20}`,
  String.raw`[\p{L}\p{M}]{1,400}(?:\+{1,2}|#(?!\d))?`,
  // Any symbol counts, except a bar between parts and the plus sign of a number.
  String.raw`(?![+|])[\p{N}\p{S}%‰‱&]|(?<=\d)\+|(?<=[\p{L})] ?)\+|\+(?!\.?\d)`,
  // A fraction, a ratio or time, a product, a rating and masked digits.
  String.raw`(?<=\d ?)[/:*](?= ?\d)|(?<=\d)\*|(?<=\b\p{L})\*(?=\p{L})|\*{2,40}(?=[ -]?\d)`,
].join("|");
/** It is slow to make, and a run under other rules never needs it. */
let wordPattern: RegExp | undefined;
const SPELT_SIGNS: Record<string, string> = { "+/-": "±", "<=": "≤", ">=": "≥", "!=": "≠" };
const NEAR = 24;

/** A quotation mark after a number is feet or inches, unless the text quotes something. */
function spellLengths(text: string): string {
  if (!/\d ?['"]/.test(text) || /(?:^|[ (])['"‘“]\p{L}{2}/u.test(text)) return text;
  return text
    .replace(/(?<=\d) ?(?:"|'')/g, " inch ")
    .replace(/(?<=\d) ?'(?!\d\d\d|s\b|\d\d$)/g, " ft ");
}

function spellOut(text: string): string {
  // Most texts have nothing to spell out, and one search is cheaper than a dozen.
  if (!/[^\w ,.()-]|\bno \d|\B\.[a-z]/i.test(text)) return text;
  return spellLengths(text)
    .replace(/\+\/-|[<>!]=/g, (sign) => SPELT_SIGNS[sign]!)
    .replace(/^[●▪■◦►➢] (?=[^●○▪■□◦]+$)/, "")
    .replace(/§ ?/g, "section ")
    .replace(/(?<![^ (])\.(?=[A-Z]{2}|[a-z])/g, "dot ")
    .replace(/° ?(?=[CF]\b)/g, " ")
    .replace(/\bcan't\b/gi, "cannot")
    .replace(/\bwon't\b/gi, "will not")
    .replace(/n't\b/gi, " not")
    .replace(/\b[Nn]o(?= \d[\d.,]{0,40}[ -]\p{Ll})/gu, "not")
    .replace(/\b0(?=\d:\d\d\b)(?<!:0)/g, "")
    .replaceAll("'", "");
}

/**
 * Whether a number's closing zeros say nothing. They do in a version or a code, and in 1.250, which
 * is over a thousand in half of the world.
 */
function isQuantity(match: RegExpExecArray, before: Word | undefined, sums: Set<string>): boolean {
  const { 2: sign, 3: number = "", 5: scale } = match;
  const end = match.index + match[0].length;
  const after = match.input.slice(end, end + NEAR);
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(number)) return /^ ?(?:%|per ?cent)/i.test(after);
  if (sign || scale || number.includes(",") || sums.has(digitsOf(number))) return true;
  if (OPENS_WITH_UNIT.test(after)) return true;
  return before ? BEFORE_QUANTITY.has(before.text) : /^[.,;]?$/.test(after);
}

/** Between two numbers, a space may stand for either mark, but a range is no list. */
function linkOf(gap: string): string | undefined {
  if (/^ ?(?:-|to) ?$/i.test(gap)) return "range";
  return /^ ?[,;] ?$/.test(gap) ? "list" : undefined;
}

/** Splits a text into words, with accents, dates and number formats folded. */
export function readWords(source: string, traits: Traits): { words: Word[]; details: Details } {
  const plain = foldCharacters(source);
  const dated = foldDatesInText(plain, traits.dateOrder);
  const amounts = foldAmounts(foldTimesInText(dated), traits);
  const text = spellOut(amounts.text);
  const words: Word[] = [];
  const details: Details = new Map();
  let figures = 0;
  let figureEnd = -NEAR;

  function note(topic: string, detail: string | undefined) {
    if (detail) details.set(topic, detail);
  }

  function addFigure(match: RegExpExecArray) {
    const { 1: literal, 2: sign = "", 3: number = "", 4: ordinal, 5: scale = "" } = match;
    const isExact =
      !scale &&
      number.includes(".") &&
      (traits.subject === "code" || !isQuantity(match, words.at(-1), amounts.sums));
    const digits = isExact
      ? number.replace(/^\./, "0.")
      : canonicalNumber(number, SCALES[scale.toLowerCase()] ?? 0);
    figures++;
    if (match.index - figureEnd < NEAR) {
      const gap = text.slice(figureEnd, match.index).replace("%", "");
      note(`link ${figures}`, linkOf(gap));
      // A hyphen may group a code's digits, as a space does. A dash with a space by it does not.
      if (/^(?: |- | - ?| to )$/.test(gap)) note(`gap ${figures}`, gap === " " ? "space" : "dash");
    }
    figureEnd = match.index + match[0].length;
    words.push({ text: `[${literal ?? sign + digits}]`, capital: false });
    if (ordinal) words.push({ text: ORDINAL, capital: false });
  }

  function addWord({ 0: written, index }: RegExpExecArray) {
    const lower = written.toLowerCase();
    const word = /[.ς]/.test(lower) ? lower.replaceAll(".", "").replaceAll("ς", "σ") : lower;
    const before = words.at(-1);
    const isLast = index + written.length === text.length;
    if (isFigure(before) || (before ? "/(".includes(text[index - 1]!) : !text.includes(" "))) {
      const alone = isLast && words.length === 1 && isFigure(before);
      const unit = unitByCase(written, alone);
      if (unit) note(`unit ${figures} ${word}`, unit);
    }
    const short = SHARED_SHORT_FORMS.get(word);
    if (short) note(`short ${short} ${words.length}`, word);
    const opensSentence =
      index === 0 || (index > 1 && text[index - 1] === " " && ".!?:".includes(text[index - 2]!));
    const isLabel =
      written.length === 1 &&
      (LABELLED.has(before?.text ?? "") ||
        /^. (?:shares|notes|bonds|units)\b/i.test(text.slice(index, index + 9)));
    words.push({
      text: word,
      capital: isLabel || (!opensSentence && written !== lower && /^\p{Lu}/u.test(written)),
    });
  }

  wordPattern ??= new RegExp(WORD, "giu");
  wordPattern.lastIndex = 0;
  for (let match; (match = wordPattern.exec(text));) {
    if (match[1] ?? match[3]) addFigure(match);
    else addWord(match);
  }
  note("currencies", amounts.currencies);
  if (dated !== plain) note("weekdays", weekdaysIn(plain));
  for (const [word, accented] of accentedWords(source)) note(`accents ${word}`, accented);
  return { words, details };
}

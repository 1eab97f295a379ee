import { own } from "../../../json/value";
import { MONTH } from "../../values/calendar";
import { SCALES } from "./amounts";
import {
  AMBIGUOUS_ALONE,
  COMPASS,
  DEGREES,
  NUMBER_WORDS,
  ORDINAL_WORDS,
  SHORT_PHRASES,
  SHORT_WORDS,
  STATES,
  STREETS,
} from "./vocabulary";
import { isFigure, ORDINAL, type Word } from "./words";

const PHRASES = [...SHORT_PHRASES].map(([phrase, short]) => ({
  long: phrase.split(" "),
  short: short.split(" "),
}));
const PHRASE_STARTS = new Set(PHRASES.map(({ long }) => long[0]));
const STATE_NAMES = new Set(STATES.values());
const MONTH_NAME = new RegExp(`^${MONTH}$`);
const AFTER_DAY = new RegExp(`^(?:${MONTH}|of)$`);

/** Where the text goes on, past a leading "The", or past "the State of" before a state. */
function pastPreamble(words: Word[], start: number): number {
  const at = start + 1 < words.length && words[start]!.text === "the" ? start + 1 : start;
  const text = at + 2 < words.length ? words[at]!.text : "";
  if ((text === "state" || text === "commonwealth") && words[at + 1]!.text === "of") {
    const first = words[at + 2];
    const second = words[at + 3];
    const isState =
      STATE_NAMES.has(first?.text ?? "") || STATE_NAMES.has(`${first?.text} ${second?.text}`);
    if (isState) return at + 2;
  }
  return start === 0 ? at : start;
}

/**
 * Words that say nothing in their place: "No." before a number, "to" in a range, "in" after a
 * degree, and the ending of an ordinal that counts nothing.
 */
function isIdle(before: Word | undefined, text: string, after: Word | undefined): boolean {
  if (text === "no") return isFigure(after);
  if (text === ORDINAL) return isFigure(before) && (!after || AFTER_DAY.test(after.text));
  if (text === "to") return isFigure(before) && (isFigure(after) || after?.text === "present");
  return text === "in" && DEGREES.has(before?.text ?? "");
}

/**
 * Reads a number below a hundred that is spelt out, with its scale and its repeat in digits as
 * contracts write it.
 */
function readSpeltNumber(
  words: Word[],
  start: number,
): { texts: string[]; end: number } | undefined {
  let value = NUMBER_WORDS.get(words[start]!.text);
  if (value === undefined) return undefined;
  // After a number, "second" is a unit and "third" a fraction.
  const follows = isFigure(words[start - 1]) || NUMBER_WORDS.has(words[start - 1]?.text ?? "");
  if (follows && ORDINAL_WORDS.has(words[start]!.text)) return undefined;
  let end = start + 1;
  const units = NUMBER_WORDS.get(words[end]?.text ?? "");
  if (value >= 20 && units && units < 10) {
    value += units;
    end++;
  }
  const zeros = own(SCALES, words[end]?.text ?? "");
  if (zeros) {
    value *= 10 ** zeros;
    end++;
  }
  const text = `[${value}]`;
  const texts = ORDINAL_WORDS.has(words[end - 1]!.text) ? [text, ORDINAL] : [text];
  return { texts, end: words[end]?.text === text ? end + 1 : end };
}

/** Shortens usual phrases and words, and drops those that say nothing. */
export function abbreviate(words: Word[]): Word[] {
  const result: Word[] = [];
  // Elsewhere, a lone N or E may be a label.
  const isAddress =
    isFigure(words[0]) || STREETS.has(SHORT_WORDS.get(words.at(-1)?.text ?? "") ?? "");
  // With no number about, June and Jan may be people.
  const mayBeName = words.some(({ text }) => !MONTH_NAME.test(text)) && !words.some(isFigure);
  for (let at = 0; (at = pastPreamble(words, at)) < words.length;) {
    const { text, capital } = words[at]!;
    const number = readSpeltNumber(words, at);
    const phrase =
      PHRASE_STARTS.has(text) &&
      PHRASES.find(({ long }) => long.every((word, offset) => words[at + offset]?.text === word));
    at = number ? number.end : at + (phrase ? phrase.long.length : 1);
    for (const word of number ? number.texts : phrase ? phrase.short : [text]) {
      const usual = SHORT_WORDS.get(word) ?? (isAddress ? COMPASS.get(word) : undefined) ?? word;
      const short = usual !== word && mayBeName && MONTH_NAME.test(word) ? word : usual;
      if (!isIdle(result.at(-1), short, words[at])) result.push({ text: short, capital });
    }
  }
  return result.length === 1 && AMBIGUOUS_ALONE.has(result[0]!.text) ? words : result;
}

/** Spells out the postal code of a US state, where it stands alone or ends an address. */
export function spellState(text: string): string {
  if (!/[A-Z]\.?[A-Z]/.test(text)) return text;
  return text
    .replace(/\b([A-Z])\.([A-Z])\./g, "$1$2")
    .replace(
      /(?<=^|, ?| (?=.. \d{5}))[A-Z]{2}(?=(?: \d{5}(?:-\d{4})?)?(?:,? (?:USA?|United States))?$)/,
      (code) => STATES.get(code) ?? code,
    );
}

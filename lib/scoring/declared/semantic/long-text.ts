import type { Work } from "../../work";
import { FILLERS, FUSED, isCommonWord, NEAR_OTHER_WORDS, NEGATIONS, PIVOTS } from "./vocabulary";
import { isFigure, type Word } from "./words";

const MIN_WORDS = 8;
// A slip is a filler lost or a word misspelt.
const WORDS_PER_SLIP = 7;
// Among shorter words, a slip too often gives another word: contract and contact, causal and
// casual.
const MIN_TYPO_LETTERS = 9;

export interface LongText {
  words: Word[];
  /** Texts that match have the same numbers and negations, and begin or end alike. */
  buckets: string[];
}

const isFiller = (word: Word) => FILLERS.has(word.text) && !(word.capital && word.text === "a");
const isFixed = (word: Word) =>
  isFigure(word) || word.text.length === 1 || NEGATIONS.has(word.text) || PIVOTS.has(word.text);

export function readLongText(words: Word[]): LongText | undefined {
  if (words.length < MIN_WORDS) return undefined;
  const facts = words
    .filter((word) => isFigure(word) || NEGATIONS.has(word.text))
    .map((word) => word.text);
  const content = words.filter((word) => !isFiller(word));
  const ends = [content[0], content.at(-1)].map((word) => word?.text.slice(0, 3));
  return { words, buckets: ends.map((end, at) => `long ${at} ${end} ${facts.join(" ")}`) };
}

const american = (word: string) =>
  word
    .replace(/(?<=...)our/, "or")
    .replace(/(?<=..[iy])s(?=e|ing|ation)/, "z")
    .replace(/(?<=...)ll(?=ed|ing)(?<=ell)/, "l");

/**
 * One letter lost, or two neighbours swapped, away from the ends, where prefixes and endings are.
 */
function isTypo(short: string, long: string): boolean {
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (long.length < MIN_TYPO_LETTERS || at < 3 || at > long.length - 3) return false;
  const start = long.slice(0, at);
  const swapped = start + long[at + 1] + long[at] + long.slice(at + 2);
  return short === start + long.slice(at + 1) || short === swapped;
}

/**
 * A plural, a British spelling or a typo. Never a name, and never a changed beginning, which is
 * where "un" and "a" go.
 */
function isRespelling(a: Word, b: Word, before: Word | undefined): boolean {
  if (isFixed(a) || isFixed(b) || a.text[0] !== b.text[0]) return false;
  if (NEAR_OTHER_WORDS.has(a.text) || NEAR_OTHER_WORDS.has(b.text)) return false;
  const [short, long] = a.text.length <= b.text.length ? [a.text, b.text] : [b.text, a.text];
  // A capital on the first word does not tell whether it is a name.
  const mayBeName = a.capital || b.capital || !before;
  if ([`${short}s`, `${short}es`, short.replace(/y$/, "ies")].includes(long))
    return short.length > 2 && (!mayBeName || before?.text === "the" || isCommonWord(short));
  return !mayBeName && (american(short) === american(long) || isTypo(short, long));
}

/** Walks both texts word by word, and forgives a few slips that cannot change what they say. */
export function nearlyIdentical(first: LongText, second: LongText, work: Work): boolean {
  if (first.buckets[0] !== second.buckets[0] && first.buckets[1] !== second.buckets[1])
    return false;
  const a = first.words;
  const b = second.words;
  const joins = (two: Word[], at: number, one: Word) =>
    at + 1 < two.length && two[at]!.text + two[at + 1]!.text === one.text && !FUSED.has(one.text);

  let slips = Math.floor(Math.min(a.length, b.length) / WORDS_PER_SLIP);
  let i = 0;
  let j = 0;
  while ((i < a.length || j < b.length) && slips >= 0) {
    const x = a[i];
    const y = b[j];
    work.steps += 2;
    let step: [number, number, number];
    if (x && y && x.text === y.text) step = [1, 1, 0];
    else if (y && joins(a, i, y)) step = [2, 1, 0];
    else if (x && joins(b, j, x)) step = [1, 2, 0];
    else if (x && y && ((isFiller(x) && isFiller(y)) || isRespelling(x, y, a[i - 1] ?? b[j - 1])))
      step = [1, 1, 1];
    else if (x && isFiller(x)) step = [1, 0, 1];
    else if (y && isFiller(y)) step = [0, 1, 1];
    else return false;
    i += step[0];
    j += step[1];
    slips -= step[2];
  }
  return slips >= 0;
}

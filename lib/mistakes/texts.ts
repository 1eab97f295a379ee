import { distance } from "fastest-levenshtein";
import { foldAccents } from "../scoring";
import { quote, slightDifference } from "./describe-values";
import type { Mistake } from "./kinds";
import { trimShared } from "./text-difference";

/** The work of counting edits grows with the square of this. */
const MAX_COMPARED_LENGTH = 5000;
/** A shorter text lies inside many words by chance. */
const SHORTEST_PART = 3;

/** A text with nothing but its letters and digits. */
export interface Plain {
  written: string;
  words: string[];
  letters: string;
}

const ASCII = /^[ -~]*$/;

export function plainOf(written: string): Plain {
  const words = ASCII.test(written)
    ? written.toLowerCase().match(/[a-z\d]+/g)
    : foldAccents(written)
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu);
  return { written, words: words ?? [], letters: words?.join("") ?? "" };
}

export function formatMistake(expected: Plain, given: Plain): Mistake | undefined {
  if (!expected.letters || expected.letters.length !== given.letters.length) return undefined;
  if (expected.letters === given.letters) {
    const slight = slightDifference(expected.written, given.written);
    const way = `differs only in ${slight ?? "its marks, spacing or capitals"}`;
    return { kind: "format", way, remedy: { byMeaning: true } };
  }
  // Two dates or sums with their parts in another order are two values.
  const hasWords = expected.words.some((word) => /\D/.test(word));
  if (hasWords && String(expected.words.toSorted()) === String(given.words.toSorted()))
    return { kind: "format", way: "has the same words in another order" };
}

/** Whether a text has all of a shorter one: its words in their order, or its letters in a row. */
function holds(long: Plain, short: Plain): boolean {
  if (!short.letters || short.letters.length >= long.letters.length) return false;
  let found = 0;
  for (const word of long.words) if (word === short.words[found]) found++;
  if (found === short.words.length) return true;
  const isTelling = short.letters.length >= SHORTEST_PART || !ASCII.test(short.letters);
  return isTelling && long.letters.includes(short.letters);
}

/** Where a part stands as words of its own, as the second "DI" in "Diesel (DI)", or else at all. */
function placeIn(text: string, part: string): number {
  const first = text.indexOf(part);
  const last = text.lastIndexOf(part);
  const isWord = (at: number) => !/\w/.test((text[at - 1] ?? "") + (text[at + part.length] ?? ""));
  return isWord(last) && !isWord(first) ? last : first;
}

/** What the longer text has besides, and where. */
function surplusOf(long: string, short: string): Pick<Mistake, "way" | "remedy"> {
  const at = placeIn(long.toLowerCase(), short.trim().toLowerCase());
  if (at < 0) return { way: "some words" };
  const start = long.slice(0, at);
  const end = long.slice(at + short.trim().length);
  if (!end.trim()) return { way: `${quote(start)} at the start`, remedy: { ignoreStart: start } };
  if (!start.trim()) return { way: `${quote(end)} at the end`, remedy: { ignoreEnd: end } };
  return { way: `${quote(start)} before the value and ${quote(end)} after it` };
}

export function lengthMistake(expected: Plain, given: Plain): Mistake | undefined {
  if (holds(given, expected)) {
    const { way, remedy } = surplusOf(given.written, expected.written);
    return { kind: "extra-text", way: `adds ${way}`, remedy };
  }
  if (holds(expected, given)) {
    const { way, remedy } = surplusOf(expected.written, given.written);
    return { kind: "cut-short", way: `leaves out ${way}`, remedy };
  }
}

/** A character or two, or a tenth of a long text, as long as half of the text is left. */
export function misreading(expected: Plain, given: Plain): Mistake | undefined {
  const length = Math.max(expected.letters.length, given.letters.length);
  const allowed = Math.min(length / 2, Math.max(2, length / 10));
  if (!length || Math.abs(expected.letters.length - given.letters.length) > allowed)
    return undefined;
  const [, rest] = trimShared({ expected: expected.letters, given: given.letters });
  if (rest.expected.length > MAX_COMPARED_LENGTH) return undefined;
  if (distance(rest.expected, rest.given) > allowed) return undefined;

  const [, slip] = trimShared({ expected: expected.written, given: given.written });
  if (!slip.given) return { kind: "misread", way: `drops ${quote(slip.expected)}` };
  if (!slip.expected) return { kind: "misread", way: `slips in ${quote(slip.given)}` };
  return { kind: "misread", way: `reads ${quote(slip.expected)} as ${quote(slip.given)}` };
}

import type { Work } from "../../work";
import { abbreviate, spellState } from "./abbreviate";
import { nearlyIdentical, readLongText, type LongText } from "./long-text";
import { nameBuckets, readNames, sameName, type PersonalName } from "./names";
import { FUSED } from "./vocabulary";
import { readWords, type Word } from "./words";

/** What the deterministic rules of `string_semantic` see in a text. */
export interface Meaning {
  /** Texts that share a spelling are the same. */
  spellings: string[];
  currencies: string;
  names: PersonalName[];
  long?: LongText;
}

const PHONE = /^\+?(?:\d{1,3}[ .-]?)?(?:\(\d{2,4}\)|\d{3})[ .-]?\d{3,4}[ .-]?\d{4}$/;
/** A tax number, an ISBN or the like. It has more digits than a date or a range of years. */
const IDENTIFIER = /^(?!\d{4}-\d\d-\d\d\b)\+?\d(?:[ -]?\d){8,33}$/;
const EMAIL = /^ *[\w.+-]{1,64}@[\w.-]{1,255} *$/;
const joined = (words: Word[]) =>
  words.map(({ text }) => (FUSED.has(text) ? `{${text}}` : text)).join("");

export function readMeaning(text: string): Meaning {
  const { words, currencies } = readWords(text);
  // Text of symbols alone, such as a tick or a cross, means only itself.
  if (!words.length) return { spellings: [text.trim()], currencies, names: [] };
  // In an address, every dot counts.
  if (EMAIL.test(text)) return { spellings: [text.trim().toLowerCase()], currencies, names: [] };
  const short = abbreviate(words);
  const spellings = new Set([joined(words), joined(short)]);
  if (IDENTIFIER.test(text) || (PHONE.test(text) && !/^\d+\.\d+$/.test(text))) {
    const digits = text.replace(/\D/g, "");
    spellings.add(`digits ${digits}`);
    // North America's calling code is often left out.
    if (digits.length === 11 && /^\+1|^1\D+\d{3}\D+\d{3}\D\d{4}$/.test(text))
      spellings.add(`digits ${digits.slice(1)}`);
  }
  const spelt = spellState(text);
  if (spelt !== text) spellings.add(joined(abbreviate(readWords(spelt).words)));
  return {
    spellings: [...spellings],
    currencies,
    names: readNames(text),
    long: readLongText(short),
  };
}

export function sameMeaning(a: Meaning, b: Meaning, work: Work): boolean {
  if (a.currencies && b.currencies && a.currencies !== b.currencies) return false;
  if (a.spellings.some((spelling) => b.spellings.includes(spelling))) return true;
  if (a.names.some((name) => b.names.some((other) => sameName(name, other)))) return true;
  return a.long !== undefined && b.long !== undefined && nearlyIdentical(a.long, b.long, work);
}

export function meaningBuckets({ spellings, names, long }: Meaning): string[] {
  return [...spellings, ...names.flatMap(nameBuckets), ...(long?.buckets ?? [])];
}

import type { Work } from "../../work";
import { nearlyIdentical, readLongText, type LongText } from "./long-text";
import { nameBuckets, readName, sameName, type PersonalName } from "./names";
import { abbreviate, readWords, type Word } from "./words";

/** What the deterministic rules of `string_semantic` see in a text. */
export interface Meaning {
  /** Texts that share a spelling are the same. */
  spellings: string[];
  currencies: string;
  name?: PersonalName;
  long?: LongText;
}

const PHONE = /^\+?(?:\d{1,3}[ .-]?)?(?:\(\d{2,4}\)|\d{3})[ .-]?\d{3,4}[ .-]?\d{4}$/;
const joined = (words: Word[]) => words.map((word) => word.text).join("");

export function readMeaning(text: string): Meaning {
  const { words, currencies } = readWords(text);
  // Text of symbols alone, such as a tick or a cross, means only itself.
  if (!words.length) return { spellings: [text.trim()], currencies };
  const short = abbreviate(words);
  const spellings = new Set([joined(words), joined(short)]);
  if (PHONE.test(text) && !/^\d+\.\d+$/.test(text)) spellings.add(`phone ${text.replace(/\D/g, "")}`);
  return { spellings: [...spellings], currencies, name: readName(text), long: readLongText(short) };
}

export function sameMeaning(a: Meaning, b: Meaning, work: Work): boolean {
  if (a.currencies && b.currencies && a.currencies !== b.currencies) return false;
  if (a.spellings.some((spelling) => b.spellings.includes(spelling))) return true;
  if (a.name && b.name) return sameName(a.name, b.name);
  return a.long !== undefined && b.long !== undefined && nearlyIdentical(a.long, b.long, work);
}

export function meaningBuckets({ spellings, name, long }: Meaning): string[] {
  return [...spellings, ...(name ? nameBuckets(name) : []), ...(long?.buckets ?? [])];
}

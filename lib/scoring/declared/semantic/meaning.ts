import type { Work } from "../../work";
import { abbreviate, spellState } from "./abbreviate";
import { digitSpellings, onlineAddress } from "./identifiers";
import { nearlyIdentical, readLongText, type LongText } from "./long-text";
import { nameBuckets, readNames, sameName, type PersonalName } from "./names";
import { dropReferenceMarks } from "./references";
import type { Subject } from "./subject";
import { FUSED } from "./vocabulary";
import { readWords, type Details, type Word } from "./words";

/** What the deterministic rules of `string_semantic` see in a text. */
export interface Meaning {
  /** Texts that share a spelling are the same, unless their details disagree. */
  spellings: string[];
  details?: Details;
  names: PersonalName[];
  long?: LongText;
  /** Of a long text with reference marks, what it says without them. */
  unmarked?: Meaning;
}

/** It could be a year or a loss. */
const YEAR_IN_PARENTHESES = /^\s*\( ?(?:19|20)\d\d ?\)\s*$/;

const joined = (words: Word[]) =>
  words.map(({ text }) => (FUSED.has(text) ? `{${text}}` : text)).join("");

function readAsWritten(text: string, subject?: Subject): Meaning {
  const address = onlineAddress(text);
  if (address) return { spellings: [address], names: [] };
  const { words, details } = readWords(text, subject);
  // Text of punctuation alone, such as a dash, means only itself.
  if (!words.length || YEAR_IN_PARENTHESES.test(text))
    return { spellings: [text.trim()], names: [] };
  const short = abbreviate(words);
  const spellings = new Set([joined(words), joined(short), ...digitSpellings(text)]);
  const spelt = spellState(text);
  if (spelt !== text) spellings.add(joined(abbreviate(readWords(spelt, subject).words)));
  return {
    spellings: [...spellings],
    details: details.size ? details : undefined,
    names: readNames(text, subject),
    long: readLongText(short),
  };
}

export function readMeaning(text: string, subject?: Subject): Meaning {
  const meaning = readAsWritten(text, subject);
  const bare = meaning.long ? dropReferenceMarks(text) : text;
  const unmarked = bare === text ? undefined : readAsWritten(bare, subject);
  if (unmarked?.long) meaning.unmarked = unmarked;
  return meaning;
}

function contradict(a: Details | undefined, b: Details | undefined): boolean {
  if (!a || !b) return false;
  for (const [topic, detail] of a) if ((b.get(topic) ?? detail) !== detail) return true;
  return false;
}

function sameAsWritten(a: Meaning, b: Meaning, work: Work): boolean {
  const alike =
    a.spellings.some((spelling) => b.spellings.includes(spelling)) ||
    a.names.some((name) => b.names.some((other) => sameName(name, other))) ||
    (a.long !== undefined && b.long !== undefined && nearlyIdentical(a.long, b.long, work));
  return alike && !contradict(a.details, b.details);
}

export function sameMeaning(a: Meaning, b: Meaning, work: Work): boolean {
  if (sameAsWritten(a, b, work)) return true;
  // Marks may be lost, but other marks cite other works.
  if (!a.unmarked === !b.unmarked) return false;
  return sameAsWritten(a.unmarked ?? a, b.unmarked ?? b, work);
}

export function meaningBuckets({ spellings, names, long, unmarked }: Meaning): string[] {
  const buckets = [...spellings, ...names.flatMap(nameBuckets), ...(long?.buckets ?? [])];
  return unmarked ? [...new Set([...buckets, ...meaningBuckets(unmarked)])] : buckets;
}

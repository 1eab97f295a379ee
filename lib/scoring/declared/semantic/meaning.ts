import type { Moment } from "../../values/moment";
import type { Work } from "../../work";
import type { Traits } from "../traits";
import { abbreviate, spellState } from "./abbreviate";
import { accountSpellings, digitSpellings, onlineAddress } from "./identifiers";
import { nearlyIdentical, readLongText, type LongText } from "./long-text";
import { momentBuckets, momentOf, sameMoment } from "./moments";
import { nameBuckets, readNames, sameName, type PersonalName } from "./names";
import { dropReferenceMarks } from "./references";
import { FUSED } from "./vocabulary";
import { readWords, type Details, type Word } from "./words";

/** What the deterministic rules of `string_semantic` see in a text. */
export interface Meaning {
  /** Texts that share a spelling are the same, unless their details disagree. */
  spellings: string[];
  details?: Details;
  names: PersonalName[];
  /** Between two texts that are dates or times, these alone decide. */
  moment?: Moment;
  long?: LongText;
  /** Of a long text with reference marks, what it says without them. */
  unmarked?: Meaning;
}

/** It could be a year or a loss. */
const YEAR_IN_PARENTHESES = /^\s*\( ?(?:19|20)\d\d ?\)\s*$/;

const PLAIN_DAY = /^(?:\d\d?\/\d\d?\/\d+|\d{4}-\d\d-\d\d)$/;

function joined(words: Word[]): string {
  let spelling = "";
  for (const { text } of words) spelling += FUSED.has(text) ? `{${text}}` : text;
  return spelling;
}

function readAsWritten(text: string, traits: Traits): Meaning {
  const address = onlineAddress(text);
  if (address) return { spellings: [address], names: [] };
  const moment = momentOf(text, traits);
  // Whole columns are dates, and nothing more is to be found in one.
  if (moment && PLAIN_DAY.test(text)) return { spellings: [`[${moment.day}]`], names: [], moment };
  const { words, details } = readWords(text, traits);
  // Text of punctuation alone, such as a dash, means only itself.
  if (!words.length || YEAR_IN_PARENTHESES.test(text))
    return { spellings: [text.trim()], names: [] };
  const short = abbreviate(words);
  const spellings = new Set<string>().add(joined(words)).add(joined(short));
  for (const spelling of digitSpellings(text)) spellings.add(spelling);
  for (const spelling of accountSpellings(text, traits.subject)) spellings.add(spelling);
  const spelt = spellState(text);
  if (spelt !== text) spellings.add(joined(abbreviate(readWords(spelt, traits).words)));
  return {
    spellings: [...spellings],
    details: details.size ? details : undefined,
    names: readNames(text, traits.subject),
    moment,
    long: readLongText(short),
  };
}

export function readMeaning(text: string, traits: Traits = {}): Meaning {
  const meaning = readAsWritten(text, traits);
  const bare = meaning.long ? dropReferenceMarks(text) : text;
  const unmarked = bare === text ? undefined : readAsWritten(bare, traits);
  if (unmarked?.long) meaning.unmarked = unmarked;
  return meaning;
}

function contradict(a: Details | undefined, b: Details | undefined): boolean {
  if (!a || !b) return false;
  for (const [topic, detail] of a) if ((b.get(topic) ?? detail) !== detail) return true;
  return false;
}

function sameAsWritten(a: Meaning, b: Meaning, work: Work): boolean {
  if (a.moment && b.moment) {
    const weekdays = [a, b].flatMap(({ details }) => details?.get("weekdays") ?? []);
    const sameDay = a.moment.day === b.moment.day;
    return sameMoment(a.moment, b.moment) && !(sameDay && new Set(weekdays).size > 1);
  }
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

export function meaningBuckets({ spellings, names, moment, long, unmarked }: Meaning): string[] {
  const buckets = spellings.concat(long?.buckets ?? []);
  for (const name of names) buckets.push(...nameBuckets(name));
  if (moment) buckets.push(...momentBuckets(moment));
  return unmarked ? [...new Set([...buckets, ...meaningBuckets(unmarked)])] : buckets;
}

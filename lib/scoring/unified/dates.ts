// Dates exactly as the published scorer reads them, with its gaps. All else uses `values/date.ts`.
import { isoDate, MONTH, months, WEEKDAY } from "../values/calendar";

const HALF_DAY = String.raw`(?:0?\d|1[0-2])(?:(?::[0-5]?\d){1,2}(?:\.\d+)?|\.[0-5]\d)? ?[ap](?:\.?m)?\.?`;
const FULL_DAY = String.raw`(?:[01]?\d|2[0-3])(?:(?::[0-5]?\d){1,2}(?:\.\d+)?|h(?:[0-5]\d)?)`;
const COMPACT = String.raw`(?:[01]\d|2[0-3])(?:[0-5]\d){0,2}`;
const ZONE = String.raw`(?: ?[a-z]{1,5}\b)??(?: ?[+-]\d\d?(?::?\d\d)?(?: \([a-z]{3,5}\))?)?`;
const TIME = `(?:${HALF_DAY}|${FULL_DAY})`;
const GAP = "(?:[ .,;'/-]|\\b(?:on|at|of|and)\\b)";
const NUMERIC = String.raw`(?<a>\d{1,4})(?<mark>[-/])(?<b>\d{1,2})\k<mark>(?<c>\d{1,4})`;
const MONTH_FIRST = String.raw`(?<name>${MONTH})(?<dot>\.)? (?<day>\d{1,2}),? (?<year>\d{4})`;
const DAY_FIRST = String.raw`(?<day2>\d{1,2}) (?<name2>${MONTH}) (?<year2>\d{4})`;
const TIME_BEFORE = `(?:${TIME}(?<zone>${ZONE})${GAP})?`;
const TIME_AFTER = `(?:(?:(?:${GAP}+t?|t)${TIME}| ?t${COMPACT})(?<zone2>${ZONE}))?`;
const DAY = `${GAP}*(?:${WEEKDAY}${GAP}+)?(?:${NUMERIC}|${MONTH_FIRST}|${DAY_FIRST})(?:${GAP}+${WEEKDAY})?`;
// The more of these a text needs, the longer it takes to compile and to run.
const PLAIN = new RegExp(`^${NUMERIC}$`);
const UNTIMED = new RegExp(`^${DAY}${GAP}*$`, "i");
const TIMED = new RegExp(`^${TIME_BEFORE}${DAY}${TIME_AFTER}${GAP}*$`, "i");
const MAY_HAVE_TIME = /:|\d\s*[aph]|t\d/i;
// One of the forms, as written. Most texts fail here, and so do dates with other white space inside
// them.
const CORE = /\d[-/]\d\d?[-/]\d|[a-z]\.? \d\d?(?: |\s*,\s*)\d{4}|\d [a-z]{3,9} \d{4}/i;
// The published scorer takes "Mar." only straight after a word, such as "Tue." or "on".
const WORD_BEFORE_MONTH = /[a-z]\.? [a-z]+\. \d/i;
const MAX_DATE_LENGTH = 50;

const dayOf = (year: number, month: number, day: number) =>
  year < 1900 || year > 2100 ? undefined : isoDate(year, month, day);

// The pivot is fixed, so that a score does not move with the clock.
function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year >= 76 ? 1900 : 2000);
}

function numericDate(a: string, mark: string, b: string, c: string): string | undefined {
  // With slashes, the published scorer reads a leading year only before a two-digit day.
  if (a.length === 4)
    return c.length === 2 || (c.length === 1 && mark === "-")
      ? dayOf(Number(a), Number(b), Number(c))
      : undefined;
  if (a.length > 2 || (c.length !== 2 && c.length !== 4)) return undefined;
  if (Number(a) > 31) return dayOf(fullYear(a), Number(b), Number(c));
  return Number(a) > 12
    ? dayOf(fullYear(c), Number(b), Number(a))
    : dayOf(fullYear(c), Number(a), Number(b));
}

/**
 * The `YYYY-MM-DD` that a text wholly is, month first unless that is impossible. Any time of day is
 * ignored.
 */
export function readDate(text: string): string | undefined {
  if (text.length < 6 || text.length > MAX_DATE_LENGTH || !CORE.test(text) || /\d{10}/.test(text))
    return undefined;
  const plain = PLAIN.exec(text);
  if (plain) return numericDate(plain[1]!, plain[2]!, plain[3]!, plain[4]!);
  const form = MAY_HAVE_TIME.test(text) ? TIMED : UNTIMED;
  const parts = form.exec(text.replace(/\s*,\s*/g, ", ").replace(/\s+/g, " "))?.groups;
  // Only capitals tell a time zone from a word.
  if (
    !parts ||
    /[a-y]|^ ?[AP]M$/.test(`${parts.zone ?? ""}${parts.zone2 ?? ""}`.replace(/utc|gmt/, ""))
  )
    return undefined;
  if (parts.a) return numericDate(parts.a, parts.mark!, parts.b!, parts.c!);
  if (parts.dot && !WORD_BEFORE_MONTH.test(text)) return undefined;
  return dayOf(
    Number(parts.year ?? parts.year2),
    months.numberOf(parts.name ?? parts.name2!)!,
    Number(parts.day ?? parts.day2),
  );
}

/** A date as `YYYY-MM-DD`; any other text as it is. */
export function foldDate(text: string): string {
  return text.length === 10 && /^\d{4}-\d\d-\d\d$/.test(text) ? text : (readDate(text) ?? text);
}

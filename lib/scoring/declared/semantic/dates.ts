import { AMBIGUOUS } from "../../values/ambiguous";
import { MONTH, WEEKDAY } from "../../values/calendar";
import { spellCjkDates } from "../../values/cjk";
import { dateOf, DAY_FORMS, type DateOrder } from "../../values/date";
import { readTime } from "../../values/time";

const YEAR = String.raw`(?<year>[12]\d{3})`;
const LEAD = String.raw`(?:${WEEKDAY}\.?,? )?`;
const MIDNIGHT = String.raw`(?:[T ]00:00(?::00(?:\.0+)?)?Z?)?`;

/** Those with a day come first. */
const FORMS = [
  ...DAY_FORMS.map((form) => LEAD + form + MIDNIGHT),
  // Inside a text, other languages' months are too often words: "Mars 2020", "set 2024".
  String.raw`(?<name>${MONTH})\.?,? ${YEAR}`,
  String.raw`^(?<name>[^ -@]{4,12})(?: de)? ${YEAR}$`,
  String.raw`(?<month>\d\d?)/${YEAR}`,
  String.raw`${YEAR}/(?<month>\d\d)`,
].map((form) => new RegExp(String.raw`(?<!\w|\d[./])${form}(?!\w|[./]\d)`, "gi"));
const HAS_WORD = /[^ -@]{3}/;
const NUMERIC_FORMS = FORMS.filter(({ source }) => !source.includes("<name>"));
const MAY_HAVE_DATE = /\D[12]\d{3}(?!\d)|(?<!\d)[12]\d{3}\D|\d[ /-][^\s/-]{1,12}[ /-]'?\d/;

// In mixed case, "pM" is a unit.
const TIME = /(?<![\w:.])\d\d?(?:(?::\d\d){0,2} ?(?:[ap]\.?m|[AP]\.?M)|:\d\d:00)(?![\w:]|\.\d)/g;

const WEEKDAYS = new RegExp(String.raw`\b${WEEKDAY}\b`, "gi");

/** Folding a date drops its weekday, on which two texts may still disagree. */
export function weekdaysIn(text: string): string | undefined {
  return text
    .match(WEEKDAYS)
    ?.map((day) => day.slice(0, 3).toLowerCase())
    .join();
}

/** "2019-20" is two years, where it cannot be a month. */
const spellYears = (text: string) =>
  text.replace(
    /(?<![\d./-])(19|20)(\d\d)[/-](\d\d)(?![\d./-])/g,
    (all, century: string, from: string, to: string) =>
      Number(to) > 12 && Number(to) > Number(from) ? `${century}${from}-${century}${to}` : all,
  );

/** Writes each time of day on the 24-hour clock, without seconds if they are zero. */
export const foldTimesInText = (text: string) =>
  text.replace(TIME, (written) => readTime(written)?.clock.replace(/:00$/, "") ?? written);

/**
 * Writes each date as `YYYY-MM-DD` and each month as `YYYY-MM`. A time of day is part of the
 * meaning, and stays.
 */
export function foldDatesInText(source: string, order?: DateOrder): string {
  const text = spellCjkDates(source).replace(/(?<=\bFY ?'?)[0-4]\d\b/gi, "20$&");
  if (!MAY_HAVE_DATE.test(text)) return text;
  const toIso = (written: string, ...rest: unknown[]) => {
    const parts = rest.at(-1) as Record<string, string>;
    const date = dateOf(parts, order);
    return ((date === AMBIGUOUS ? dateOf(parts, "month first") : date) as string) ?? written;
  };
  return (HAS_WORD.test(text) ? FORMS : NUMERIC_FORMS).reduce(
    (folded, form) => folded.replace(form, toIso),
    spellYears(text).replace(/^((?:FY ?)?\d{4})[ -]?(Q[1-4])$/i, "$2 $1"),
  );
}

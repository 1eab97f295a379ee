import { MONTH, monthNumber, readDate, WEEKDAY } from "../../text/dates";
import { spellCjkDates } from "../../values/cjk";

const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?`;
const NAME = String.raw`(?<month>${MONTH})\.?`;
const YEAR = String.raw`(?<year>[12]\d{3})`;
const LEAD = String.raw`(?:${WEEKDAY}\.?,? )?`;

/**
 * Wider than the forms of the `unified` rulebook, and found inside a text too. Those with a day
 * come first.
 */
const FORMS = [
  String.raw`${LEAD}${NAME} ${DAY},? ?${YEAR}`,
  String.raw`${LEAD}${DAY}(?: day)?(?: of)?[ /-]?${NAME},?[ /-]?${YEAR}`,
  String.raw`${DAY}(?<mark>[ -])${NAME}\k<mark>(?<year>\d\d)(?!:)`,
  String.raw`${YEAR},?[ -]${NAME}[ -]${DAY}`,
  String.raw`${YEAR}(?<mark>[./-])(?<month>\d\d?)\k<mark>${DAY}(?:[T ]00:00(?::00(?:\.0+)?)?Z?)?`,
  String.raw`(?<month>\d\d?)(?<mark>[/-])${DAY}\k<mark>${YEAR}`,
  String.raw`${DAY}(?<mark>[./-])(?<month>\d\d?)\k<mark>${YEAR}`,
  String.raw`${NAME},? ${YEAR}`,
  String.raw`(?<month>\d\d?)/${YEAR}`,
  String.raw`${YEAR}/(?<month>\d\d)`,
].map((form) => new RegExp(String.raw`(?<!\d[./])\b${form}\b(?![./]\d)`, "gi"));
const TIME_OF_DAY = /:|\d ?[ap]\.?m\b|\dh|\dt\d/i;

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

function toIso({
  year,
  month,
  day,
}: {
  year: string;
  month: string;
  day?: string;
}): string | undefined {
  const number = Number(month) || monthNumber(month);
  if (number < 1 || number > 12 || Number(day) < 1 || Number(day) > 31) return undefined;
  if (year.length === 2) return readDate(`${number}/${day}/${year}`);
  return [year, number, ...(day ? [day] : [])]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
}

/**
 * Writes each date as `YYYY-MM-DD` and each month as `YYYY-MM`. A time of day is part of the
 * meaning, and stays.
 */
export function foldDatesInText(source: string): string {
  const text = spellCjkDates(source).replace(/(?<=\bFY ?'?)[0-4]\d\b/gi, "20$&");
  if (!/\d{4}|\d[ /-]\w{1,9}[ /-]\d/.test(text)) return text;
  const whole = TIME_OF_DAY.test(text) ? undefined : readDate(text);
  return (
    whole ??
    FORMS.reduce(
      (folded, form) => folded.replace(form, (all, ...rest) => toIso(rest.at(-1)) ?? all),
      spellYears(text).replace(/^((?:FY ?)?\d{4})[ -]?(Q[1-4])$/i, "$2 $1"),
    )
  );
}

import { foldPrinted } from "../text/fold";
import { AMBIGUOUS, type Ambiguous } from "./ambiguous";
import { isoDate, months, weekdays } from "./calendar";
import { spellCjkDates } from "./cjk";

export type DateOrder = "day first" | "month first";

/** A date's parts as written. `first` and `second` are a day and a month, in either order. */
type Parts = Partial<
  Record<"year" | "month" | "name" | "day" | "first" | "second" | "mark", string>
>;

const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.?[o°]|\.)?`;
// Classes such as \p{L} take longer to compile than a small run takes to score. These are the
// alphabets from Latin to Thai, whose few marks and digits do no harm since names are looked up.
const LETTER = String.raw`[a-z\xc0-\u0e7f]`;
// Hebrew joins "in" to the month's name.
const NAME = String.raw`(?<!${LETTER})ב?(?<name>${LETTER}{3,12})\.?`;
const YEAR = String.raw`(?<year>[12]\d{3})`;
const ANY_YEAR = String.raw`(?<year>[12]\d{3}|\d\d(?!:))`;
const OF = "(?: (?:day of|day|of|del?))?";
/** Russian, Ukrainian and Polish follow a year with the word for one. */
const YEAR_WORD = String.raw`(?: ?(?:года|року|roku|[грr]\.?))?`;

const YEAR_LAST = String.raw`(?<first>\d\d?)(?<mark>[/-]|\. ?| / )(?<second>\d\d?)\k<mark>`;

/** The ways to write a day that are a date wherever they stand. */
export const DAY_FORMS = [
  String.raw`${YEAR}(?<mark>[/-]|\. ?)(?<month>\d\d?)\k<mark>(?<day>\d\d?)`,
  String.raw`${YEAR_LAST}${YEAR}${YEAR_WORD}`,
  String.raw`(?<first>\d\d?)(?<mark>/)(?<second>\d\d?)/(?<year>\d\d)`,
  String.raw`${DAY}${OF}[ /-]?${NAME}${OF},?[ /-]?${YEAR}${YEAR_WORD}`,
  String.raw`${NAME}[ /-]?${DAY}(?:, ?|[ /-])${YEAR}`,
  String.raw`${DAY}(?<mark>[ /-])${NAME}\k<mark>'?(?<year>\d\d)(?!:)`,
  String.raw`${YEAR}[.,]?[ /-]${NAME}[ /-]${DAY}`,
];

/** These could be something else inside a longer text, so they are read only alone. */
const LONE_FORMS = [
  String.raw`${YEAR_LAST}(?<year>\d\d)`,
  String.raw`(?<year>3[2-9]|[4-9]\d)(?<mark>[/-])(?<month>\d\d?)\k<mark>(?<day>\d\d?)`,
  String.raw`${DAY} ?${NAME} ?'?${ANY_YEAR}`,
  String.raw`${NAME} ${DAY},? '?${ANY_YEAR}`,
  String.raw`(?:ngày )?(?<day>\d\d?) tháng (?<month>\d\d?),? (?:năm )?${YEAR}`,
  String.raw`(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)`,
];

const MAX_LENGTH = 60;
const WHOLE = [...DAY_FORMS, ...LONE_FORMS].map((form) => new RegExp(`^${form}\\.?$`, "i"));
const TRAILING_WEEKDAY =
  /,? ?(?:\([月火水木金土日월화수목금토일]\)|[ (](?<weekday>\p{L}{3,14})\)?)$/u;
const LEAD =
  /^(?:(?:on|the|le|den|am|el) )?(?:(?<weekday>\p{L}[\p{L}-]{1,13})\.?,? )?(?:(?:the|le|den) )?/iu;

// The pivot is fixed, so that a score does not move with the clock.
function fullYear(digits: string): number {
  const year = Number(digits);
  // Thailand counts from 543 BC.
  if (year >= 2500 && year < 2600) return year - 543;
  return digits.length > 2 ? year : year + (year < 50 ? 2000 : 1900);
}

/** The order that a day and a month in digits can only be read in. */
function forcedOrder({ first, second }: Parts): DateOrder | undefined {
  if (Number(first) > 12) return "day first";
  return Number(second) > 12 ? "month first" : undefined;
}

/** Nearly all who write a date with points put the day first. */
const hasPoints = ({ first, mark }: Parts) => first !== undefined && mark!.startsWith(".");

/** The day, or the month, that the groups of a form stand for. */
export function dateOf(parts: Parts, usual: DateOrder | undefined) {
  const year = fullYear(parts.year!);
  if (parts.first === undefined) {
    const month = parts.name ? months.numberOf(parts.name) : Number(parts.month);
    return isoDate(year, month ?? 0, parts.day ? Number(parts.day) : undefined);
  }
  const first = Number(parts.first);
  const second = Number(parts.second);
  const order = forcedOrder(parts) ?? usual ?? (hasPoints(parts) ? "day first" : undefined);
  const day = order === "day first" ? isoDate(year, second, first) : isoDate(year, first, second);
  return day && !order && first !== second ? AMBIGUOUS : day;
}

function partsOfBare(text: string): Parts | undefined {
  for (const form of WHOLE) {
    const parts = form.exec(text)?.groups;
    if (parts && dateOf(parts, undefined)) return parts;
  }
}

/** The parts of a tidy text that is a day and nothing else, but for its weekday. */
export function partsOfDay(source: string): Parts | undefined {
  if (!/\d\D+\d\d|\d\d\D+\d|^\d{8}$|年/.test(source)) return undefined;
  const text = spellCjkDates(source);
  const bare = partsOfBare(text);
  if (bare) return bare;
  for (const around of [LEAD, TRAILING_WEEKDAY]) {
    const match = around.exec(text);
    const parts = match?.[0] ? partsOfBare(text.replace(around, "")) : undefined;
    const weekday = match?.groups!.weekday;
    if (parts && (!weekday || weekdays.has(weekday))) return parts;
  }
  return /^on /i.test(text) ? partsOfBare(text.slice(3)) : undefined;
}

const MIDNIGHT = /[ T](?:0?0:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?|12:00(?::00)? AM)$/;

/**
 * The day that a text wholly is, as `YYYY-MM-DD`. `usual` decides between the two readings of
 * 03/04/2024. A time of day makes it no day, except midnight, which programs add to a date.
 */
export function readDay(text: string, usual: DateOrder): string | undefined;
export function readDay(text: string, usual?: DateOrder): string | Ambiguous | undefined;
export function readDay(text: string, usual?: DateOrder) {
  if (text.length > MAX_LENGTH) return undefined;
  const parts = partsOfDay(foldPrinted(text).replace(MIDNIGHT, ""));
  return parts && dateOf(parts, usual);
}

/** What one date in digits says of the order of day and month. */
export interface OrderShown {
  /** Set if it can be read in only one order. */
  order?: DateOrder;
  hasPoints: boolean;
}

const IN_DIGITS = new RegExp(String.raw`(?<![\w./-])${YEAR_LAST}${ANY_YEAR}(?![\w/]|\.\d)`, "g");

/** What each date in a text that has its day and month in digits, and its year last, shows. */
export function ordersShownBy(text: string): OrderShown[] {
  const shown: OrderShown[] = [];
  for (const { 0: written, groups, input } of foldPrinted(text).matchAll(IN_DIGITS)) {
    const parts = groups as Parts;
    // With a short year, it may be a version or a code unless it opens the text or has slashes.
    const isSure = parts.year!.length === 4 || parts.mark === "/" || input.startsWith(written);
    if (isSure && dateOf(parts, undefined))
      shown.push({ order: forcedOrder(parts), hasPoints: hasPoints(parts) });
  }
  return shown;
}

/** The order of day and month, if these texts show one and only one. */
export function dateOrderIn(texts: string[]): DateOrder | undefined {
  const shown = texts.flatMap(ordersShownBy);
  const orders = new Set(shown.flatMap(({ order }) => order ?? []));
  const pointed = shown.filter((each) => each.hasPoints);
  if (pointed.length && !pointed.some(({ order }) => order)) orders.add("day first");
  return orders.size === 1 ? [...orders][0] : undefined;
}

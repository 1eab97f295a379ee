import { AMBIGUOUS, readDay, readMoment, type DateOrder } from "../scoring";
import type { Mistake } from "./kinds";

const ORDERS = ["month first", "day first"] as const;
const MAX_PART_LENGTH = 24;

const momentIn = (text: string, order: DateOrder | undefined) => {
  const moment = readMoment(text, order);
  return moment === AMBIGUOUS ? readMoment(text, "month first") : moment;
};

/** What a text lacks of being a day. It is given the missing part, and then read as any date is. */
function partLacking(written: string, day: string): string | undefined {
  if (written.length > MAX_PART_LENGTH) return undefined;
  const text = written.trim().replace(/^-+|\.$/g, "");
  const [year, , date] = day.split("-") as [string, string, string];
  const mark = /[/.-]/.exec(text)?.[0] ?? " ";
  const isDay = (whole: string) => ORDERS.some((order) => readDay(whole, order) === day);
  if (text === year) return "the day and month";
  if ([text + mark + year, `${year}年${text}`].some(isDay)) return "the year";
  if ([date + mark + text, text + mark + date, `${text}${date}日`].some(isDay)) return "the day";
}

const datePart = (way: string): Mistake => ({ kind: "date-part", way });

export function dateMistake(
  expected: string,
  given: string,
  order: DateOrder | undefined,
): Mistake | undefined {
  const due = momentIn(expected, order);
  const stated = momentIn(given, order);
  if (!due?.day || !stated?.day) {
    const lacking = due?.day && partLacking(given, due.day);
    if (lacking) return datePart(`leaves out ${lacking}`);
    const added = stated?.day && partLacking(expected, stated.day);
    if (added) return datePart(`adds ${added}`);
    if (!due?.clock || due.clock !== stated?.clock) return undefined;
    if (due.day || stated.day) return datePart(`${due.day ? "leaves out" : "adds"} the date`);
  }
  if (due.day === stated.day) {
    if (!due.clock !== !stated.clock)
      return datePart(`${due.clock ? "leaves out" : "adds"} the time of day`);
    if (due.clock !== stated.clock) return undefined;
    if (due.zone !== stated.zone) return datePart("differs only in the time zone");
    const way = `writes the same ${due.day ? "date" : "time"} in another way`;
    return { kind: "format", way, remedy: { byMeaning: true } };
  }
  const [year, month, date] = due.day!.split("-");
  if (stated.day!.endsWith(`-${month}-${date}`)) return datePart("has another year");
  if (stated.day !== `${year}-${date}-${month}`) return undefined;
  const dateOrder = ORDERS.find((each) => readDay(given, each) === readDay(expected, each));
  const remedy = dateOrder && !due.clock ? { dateOrder } : undefined;
  return { kind: "date-order", way: "swaps the day and the month", remedy };
}

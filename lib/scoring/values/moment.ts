import { foldPrinted } from "../text/fold";
import { AMBIGUOUS, type Ambiguous } from "./ambiguous";
import { dateOf, partsOfDay, type DateOrder } from "./date";
import { readTime, type Time } from "./time";

/** A day, a time of day, or both. */
export interface Moment extends Partial<Time> {
  day?: string;
}

const MAX_LENGTH = 80;
const HAS_TIME =
  /\d:\d| \d\d?\.\d\d$|\d ?(?:[ap]\.? ?m|h ?\d|u[hu]r|o'c|[時时点點시])|noon|midnight/i;
/** C and the `date` command put the year after the time. */
const C_STYLE = /^(\w{3} \w{3} \d\d?) (\d\d:.+) (\d{4})$/;
/** What may stand between a day and its time. */
const BETWEEN =
  /,? (?:(?:at|um|à|a las|às|alle|om|on|en|klo|kl\.?|в|u|[-@|]) )?|(?<=\d)T(?=\d)|(?<=[日일])/gi;

/** The day, time of day or both that a text wholly is. `usual` is as for `readDay`. */
export function readMoment(source: string, usual: DateOrder): Moment | undefined;
export function readMoment(source: string, usual?: DateOrder): Moment | Ambiguous | undefined;
export function readMoment(source: string, usual?: DateOrder): Moment | Ambiguous | undefined {
  if (source.length > MAX_LENGTH || !/[\d\x80-\uffff]|noon|midnight/i.test(source))
    return undefined;
  const text = foldPrinted(source).replace(C_STYLE, "$1 $3 $2");

  function on(written: string, time?: Time) {
    const parts = partsOfDay(written);
    const day = parts && dateOf(parts, usual);
    return day === AMBIGUOUS || day === undefined ? day : { day, ...time };
  }

  if (!HAS_TIME.test(text)) return on(text);
  const alone = readTime(text);
  if (alone) return alone;
  for (const { 0: between, index } of text.matchAll(BETWEEN)) {
    const start = text.slice(0, index);
    const end = text.slice(index + between.length);
    // Only after a day is 13.12 surely a time.
    const timeLast = readTime(end.replace(/^(\d\d?)\.(?=\d\d$)/, "$1:"));
    const time = timeLast ?? readTime(start);
    const moment = time && on(timeLast ? start : end, time);
    if (moment) return moment;
  }
  // "5 Apr" and "3 Ampere" only look as if they had a time.
  return on(text);
}

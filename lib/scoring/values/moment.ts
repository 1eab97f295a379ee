import { foldPrinted } from "../text/fold";
import { AMBIGUOUS, type Ambiguous } from "./ambiguous";
import { dateOf, partsOfDay, type DateOrder } from "./date";
import { readTime, type Time } from "./time";

/** A day, a time of day, or both. */
export interface Moment extends Partial<Time> {
  day?: string;
}

const MAX_LENGTH = 80;
const HAS_TIME = /\d:\d|\d ?(?:[ap]\.? ?m|h ?\d|u[hu]r|o'c|[時时点點시])|noon|midnight/i;
/** What may stand between a day and its time. */
const BETWEEN = /,? (?:(?:at|um|à|a las|às|alle|om|on|[-@|]) )?|(?<=\d)T(?=\d)|(?<=[日일])/gi;

/** The day, time of day or both that a text wholly is. `usual` is as for `readDay`. */
export function readMoment(source: string, usual: DateOrder): Moment | undefined;
export function readMoment(source: string, usual?: DateOrder): Moment | Ambiguous | undefined;
export function readMoment(source: string, usual?: DateOrder): Moment | Ambiguous | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  const text = foldPrinted(source);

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
    const timeLast = readTime(end);
    const time = timeLast ?? readTime(start);
    const moment = time && on(timeLast ? start : end, time);
    if (moment) return moment;
  }
  // "5 Apr" and "3 Ampere" only look as if they had a time.
  return on(text);
}

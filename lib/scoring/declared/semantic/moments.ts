import { AMBIGUOUS } from "../../values/ambiguous";
import { readMoment, type Moment } from "../../values/moment";
import type { Traits } from "../traits";

const MIDNIGHT = "00:00:00";
const DAY_MS = 86_400_000;
/** Only a field of dates takes 1.2.10 for a date, and not for a version. */
const LIKE_A_VERSION = /^(?:\d\.\d\d?|\d\d\.\d)\.\d\d$/;
/** A field of codes takes neither a sort code nor eight digits for a date. */
const LIKE_A_CODE = /^(?:\d\d?[./-]\d\d?[./-]\d\d|\d+)$/;

export function couldBeCode(text: string, subject: Traits["subject"]): boolean {
  if (subject === "code" || subject === "quantity") return LIKE_A_CODE.test(text);
  return subject !== "date" && LIKE_A_VERSION.test(text);
}

/** The day, time or both that a text wholly is in its field. */
export function momentOf(source: string, { subject, dateOrder }: Traits): Moment | undefined {
  const text = source.trim();
  if (couldBeCode(text, subject)) return undefined;
  const moment = readMoment(text, dateOrder);
  return moment === AMBIGUOUS ? readMoment(text, "month first") : moment;
}

/** Programs add midnight to a date that has no time. */
const onTheClock = ({ day = "", clock = MIDNIGHT }: Moment) => `clock ${day} ${clock}`;

function instantOf({ day, clock = MIDNIGHT, zone }: Moment): string | undefined {
  if (typeof zone !== "number") return undefined;
  const [whole, fraction = ""] = clock.split(".");
  const ms = Date.parse(`${day ?? "2000-01-02"}T${whole}Z`) - 60_000 * zone;
  return day ? `instant ${ms} ${fraction}` : `time ${ms % DAY_MS} ${fraction}`;
}

/** A zone may be left out, as a currency may. Two that are given must name one instant. */
export function sameMoment(a: Moment, b: Moment): boolean {
  if (a.zone === undefined || b.zone === undefined || a.zone === b.zone)
    return onTheClock(a) === onTheClock(b);
  const instant = instantOf(a);
  return instant !== undefined && instant === instantOf(b);
}

export function momentBuckets(moment: Moment): string[] {
  const instant = instantOf(moment);
  return instant ? [onTheClock(moment), instant] : [onTheClock(moment)];
}

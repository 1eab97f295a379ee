import { foldAccents } from "../text/fold";

export const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");

/** Patterns for the English names, whole or short. */
export const MONTH = `(?:${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")}|sept)`;
export const WEEKDAY = `(?:${WEEKDAYS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")})`;

const LANGUAGES =
  "de de-AT fr es it pt nl sv da nb fi pl cs hu ro tr ru uk bg el id ms he ar hi th".split(" ");

const LONGER_SHORT_NAMES = ["sept", "tues", "thur", "thurs"];

const plain = (name: string) => foldAccents(name.toLowerCase()).replace(/\.$/, "");

/** Numbers the names of months or weekdays from 1. */
class Names {
  private readonly english = new Map<string, number>();
  private others: Map<string, number> | undefined;

  constructor(
    english: string[],
    private readonly part: "month" | "weekday",
    private readonly styles: Intl.DateTimeFormatOptions[],
    private readonly dateOf: (index: number) => number,
  ) {
    english.forEach((name, index) => {
      const shorts = LONGER_SHORT_NAMES.filter((short) => name.startsWith(short));
      for (const each of [name, name.slice(0, 3), ...shorts]) this.english.set(each, index + 1);
    });
  }

  /** Loading other languages takes longer than scoring a small run, so it waits until needed. */
  numberOf(name: string): number | undefined {
    const key = plain(name);
    return this.english.get(key) ?? ((this.others ??= this.load()).get(key) || undefined);
  }

  has(name: string): boolean {
    return this.numberOf(name) !== undefined || this.others!.has(plain(name));
  }

  private load(): Map<string, number> {
    const numbers = new Map<string, number>();
    const count = this.part === "month" ? 12 : 7;
    for (const language of LANGUAGES) {
      for (const style of this.styles) {
        const format = new Intl.DateTimeFormat(language, { ...style, timeZone: "UTC" });
        for (let number = 1; number <= count; number++) {
          const parts = format.formatToParts(this.dateOf(number - 1));
          const name = plain(parts.find(({ type }) => type === this.part)!.value);
          // A name that two languages give to different months stands for neither.
          numbers.set(name, (numbers.get(name) ?? number) === number ? number : 0);
        }
      }
    }
    return numbers;
  }
}

export const months = new Names(
  MONTHS,
  "month",
  // Many languages decline a month's name after a day.
  [{ month: "long" }, { month: "short" }, { month: "long", day: "numeric" }],
  (index) => Date.UTC(2023, index, 1),
);

export const weekdays = new Names(
  WEEKDAYS,
  "weekday",
  [{ weekday: "long" }, { weekday: "short" }],
  (index) => Date.UTC(2023, 0, 1 + index),
);

const twoDigits = (number: number) => String(number).padStart(2, "0");

/** As `YYYY-MM-DD`, or as `YYYY-MM` without a day. Nothing if the calendar has no such date. */
export function isoDate(year: number, month: number, day?: number): string | undefined {
  if (!(year >= 1000 && year < 3000 && month >= 1 && month <= 12)) return undefined;
  if (day === undefined) return `${year}-${twoDigits(month)}`;
  if (day < 1 || (day > 28 && Date.UTC(year, month - 1, day) >= Date.UTC(year, month)))
    return undefined;
  return `${year}-${twoDigits(month)}-${twoDigits(day)}`;
}

import { createHash } from "node:crypto";
import { seededRandom } from "../random";

const DAY = 86_400_000;

export const round = (value: number, places = 2) => Math.round(value * 10 ** places) / 10 ** places;
export const sum = <T>(items: T[], of: (item: T) => number) =>
  round(items.reduce((total, item) => total + of(item), 0));
export const times = <T>(count: number, make: (at: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));
export const addDays = (date: string, days: number) =>
  new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

/** Every random choice of one document. */
export class Dice {
  readonly next: () => number;

  constructor(seed: string | number, document: number) {
    // The generator can be run backwards from its output, so it never gets the seed itself, which
    // may be a secret.
    this.next = seededRandom(createHash("sha256").update(`${document}:${seed}`).digest("hex"));
  }

  /** Both ends included. */
  whole(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  amount(least: number, most: number, places = 2): number {
    return round(least + this.next() * (most - least), places);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.whole(0, items.length - 1)]!;
  }

  /** The value, or now and then a blank. */
  maybe<T>(value: T, probability = 0.7): T | null {
    return this.chance(probability) ? value : null;
  }

  /** Replaces each `#` by a digit and each `?` by a letter. */
  code(pattern: string): string {
    return pattern.replace(/[#?]/g, (mark) =>
      this.pick([...(mark === "#" ? "0123456789" : "ABCDEFGHJKLMNPRSTUVWYZ")]),
    );
  }

  date(): string {
    return addDays("2022-01-01", this.whole(0, 1400));
  }
}

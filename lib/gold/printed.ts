import type { Json } from "../json/value";
import { AMBIGUOUS, readNumber } from "../scoring";

// Scripts without spaces go by the character.
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}])+/gu;
const NUMBER = /\d+(?:[.,'’]\d+)*/g;
const ISO_DATE = /^\d{4}-\d\d-\d\d/;

/** Shorter texts and smaller whole numbers are printed somewhere in any document. */
const SHORTEST_TEXT = 3;
const SMALLEST_NUMBER = 100;

/** A long text may be broken by a column or a page, so a share of its word pairs may be absent. */
const BROKEN_SHARE = 0.25;

const tokensOf = (text: string) => text.normalize("NFKC").toLowerCase().match(TOKEN) ?? [];

const pairsOf = (tokens: string[]) => tokens.slice(1).map((token, at) => `${tokens[at]} ${token}`);

function readingsOf(printed: string): Set<number> {
  const readings = [readNumber(printed), readNumber(printed, "."), readNumber(printed, ",")];
  return new Set(
    readings.flatMap((each) => (each === undefined || each === AMBIGUOUS ? [] : Number(each))),
  );
}

/** A document's text, as evidence of which values it holds. */
export class Printed {
  private readonly counts = new Map<string | number, number>();

  constructor(text: string) {
    const tokens = tokensOf(text);
    for (const token of tokens) this.add(token);
    for (const pair of pairsOf(tokens)) this.add(pair);
    for (const [printed] of text.matchAll(NUMBER)) {
      // In a CSV file, commas also part one number from the next.
      const parts = new Set([printed, ...printed.split(",")]);
      for (const part of parts) for (const number of readingsOf(part)) this.add(number);
    }
  }

  /** How often a value is printed. Undefined for one that could not be found, or always would. */
  times(value: Json): number | undefined {
    if (typeof value === "number") {
      const size = Math.abs(value);
      const isTelling = size >= SMALLEST_NUMBER || !Number.isInteger(size);
      return isTelling ? (this.counts.get(size) ?? 0) : undefined;
    }
    if (typeof value !== "string" || ISO_DATE.test(value)) return undefined;

    const tokens = tokensOf(value);
    if (tokens.join("").length < SHORTEST_TEXT) return undefined;
    const sought = tokens.length > 1 ? pairsOf(tokens) : tokens;
    const counts = sought.map((each) => this.counts.get(each) ?? 0).sort((a, b) => a - b);
    return counts[Math.floor(BROKEN_SHARE * counts.length)];
  }

  private add(key: string | number): void {
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }
}

import type { RowTokens } from "./tokens";

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Each row's tokens as 32 bits. A bit that a gold row has and a predicted row lacks is a token that
 * they do not share. That rules out most pairs without reading their tokens, which in a long list
 * are a wait for memory each.
 */
export class Sketches {
  private readonly predicted: Int32Array;
  private gold = 0;
  private total = 0;
  private least = 0;

  constructor(private readonly tokens: RowTokens) {
    const { gold, predicted, bits } = tokens;
    const bitsInGold = new Int32Array(bits.length);
    for (let at = 0; at < gold.items.length; at++)
      bitsInGold[gold.items[at]!] = bits[gold.items[at]!]!;
    this.predicted = new Int32Array(predicted.starts.length);
    for (let row = 0; row < this.predicted.length; row++)
      for (let at = predicted.starts[row]!; at < predicted.ends[row]!; at++)
        this.predicted[row]! |= bitsInGold[predicted.items[at]!]!;
  }

  turnTo(row: number): void {
    const { gold, worth, bits } = this.tokens;
    this.gold = this.total = this.least = 0;
    for (let at = gold.starts[row]!; at < gold.ends[row]!; at++) {
      if (!worth[at]) continue;
      this.gold |= bits[gold.items[at]!]!;
      this.total += worth[at]!;
      this.least = Math.min(this.least || Infinity, worth[at]!);
    }
  }

  /** The most that the gold row can weigh with a predicted one. */
  most(other: number): number {
    return this.total - this.least * countBits(this.gold & ~this.predicted[other]!);
  }
}

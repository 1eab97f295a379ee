import { Token, type Side } from "../column";
import { hasBox } from "../grounding";
import { eachCell, type Cell } from "../tree";
import type { Rows } from "./order";

/** What a correct cell, a word hit and a page hit weigh. Each outweighs all of those after it together. */
export interface Scale {
  correct: number;
  word: number;
  page: number;
}

/** Lists of numbers laid end to end: list n runs from `items[starts[n]]` up to `items[ends[n]]`. */
export interface Lists {
  starts: Int32Array;
  ends: Int32Array;
  items: Int32Array;
}

/**
 * Rows reduced to tokens, such that a gold cell can be correct only against a row that has one of its value
 * tokens, and grounded only against a row that has one of its page tokens. That bounds a pair's weight
 * without comparing the rows.
 */
export interface RowTokens {
  count: number;
  predicted: Lists;
  /** Only tokens that some predicted row has, rarest first. */
  gold: Lists;
  /** Beside each gold token, the most that sharing it adds to a pair. */
  worth: Float64Array;
  /** Beside each gold token, the most that a pair weighs if it shares no earlier token. */
  reach: Float64Array;
}

class Tokenizer {
  /** By token: how many predicted rows have it, and its hash, which orders equally common ones. */
  readonly frequency: number[] = [];
  readonly hashes: number[] = [];
  private readonly pages = new Map<number, Token>();

  /** Numbers the tokens of predicted rows; a token that only gold has gets -1. */
  number(token: Token, side: Side): number {
    if (token.numberedBy === this) return token.number;
    if (side === "gold") return -1;
    token.numberedBy = this;
    this.hashes.push(token.high);
    return (token.number = this.frequency.push(0) - 1);
  }

  page(page: number, side: Side): number {
    let token = this.pages.get(page);
    if (!token) this.pages.set(page, (token = new Token(page, 0)));
    return this.number(token, side);
  }

  isRarer(a: number, b: number): boolean {
    return (this.frequency[a]! - this.frequency[b]! || this.hashes[a]! - this.hashes[b]!) < 0;
  }
}

/** Visits rows as they were written, which is how they lie in memory, and is several times quicker than by hash. */
function listTokens({ indexes }: Rows, items: number[], visit: (row: number) => void): Lists {
  const rowAt: number[] = new Array<number>(indexes.reduce((most, index) => Math.max(most, index + 1), 0)).fill(-1);
  indexes.forEach((index, row) => (rowAt[index] = row));
  const [starts, ends] = [new Int32Array(indexes.length), new Int32Array(indexes.length)];
  for (const row of rowAt) {
    if (row < 0) continue;
    starts[row] = items.length;
    visit(row);
    ends[row] = items.length;
  }
  return { starts, ends, items: new Int32Array(items) };
}

function tokenizePredicted(rows: Rows, tokenizer: Tokenizer): Lists {
  const items: number[] = [];
  const lastRow: number[] = [];
  let current = 0;
  const add = (token: number) => {
    if (token < lastRow.length && lastRow[token] === current) return;
    lastRow[token] = current;
    tokenizer.frequency[token]!++;
    items.push(token);
  };
  const visit = ({ reading, shape, places }: Cell) => {
    add(tokenizer.number(reading, "predicted"));
    for (const comparison of shape.comparisons) {
      for (const token of comparison.tokens(reading, "predicted")) add(tokenizer.number(token, "predicted"));
    }
    if (places) for (const { page } of places) add(tokenizer.page(page!, "predicted"));
  };
  return listTokens(rows, items, (row) => eachCell(rows.trees[(current = row)], visit));
}

export function tokenize(goldRows: Rows, predictedRows: Rows, scale: Scale): RowTokens {
  const tokenizer = new Tokenizer();
  const predicted = tokenizePredicted(predictedRows, tokenizer);
  const count = tokenizer.frequency.length;

  // A cell's worth stays in reach until its commonest token, so it is counted once however many it has.
  const worthOf = new Float64Array(count);
  const lastsUntil = new Float64Array(count);
  const listed = new Uint8Array(count);
  const items: number[] = [];
  let commonest = -1;
  const add = (token: number, worth: number) => {
    if (token < 0) return;
    if (!listed[token]) items.push(token);
    listed[token] = 1;
    worthOf[token]! += worth;
    if (commonest < 0 || tokenizer.isRarer(commonest, token)) commonest = token;
  };
  const close = (worth: number) => {
    if (commonest >= 0) lastsUntil[commonest]! += worth;
    commonest = -1;
  };
  const addReading = (cell: Cell, reading: Cell["reading"]) => {
    let covered = false;
    for (const comparison of cell.comparisons) {
      for (const token of comparison.tokens(reading, "gold")) {
        add(tokenizer.number(token, "gold"), scale.correct);
        covered = true;
      }
    }
    // An equal value shares the comparison's tokens too. Its own token then only finds the likeliest partner sooner.
    add(tokenizer.number(reading, "gold"), covered ? 0 : scale.correct);
  };
  const visit = (cell: Cell) => {
    addReading(cell, cell.reading);
    if (cell.alternates) for (const alternate of cell.alternates) addReading(cell, alternate);
    close(scale.correct);
    if (!cell.places) return;
    const bonus = scale.page + (cell.places.some(hasBox) ? scale.word : 0);
    for (const { page } of cell.places) add(tokenizer.page(page!, "gold"), bonus);
    close(bonus);
  };

  const worth: number[] = [];
  const reach: number[] = [];
  const gold = listTokens(goldRows, items, (row) => {
    const start = items.length;
    eachCell(goldRows.trees[row], visit);
    sortTail(items, start, tokenizer);
    let remaining = 0;
    for (let at = start; at < items.length; at++) remaining += lastsUntil[items[at]!]!;
    for (let at = start; at < items.length; at++) {
      const token = items[at]!;
      worth.push(worthOf[token]!);
      reach.push(remaining);
      remaining -= lastsUntil[token]!;
      worthOf[token] = lastsUntil[token] = listed[token] = 0;
    }
  });
  return { count, predicted, gold, worth: new Float64Array(worth), reach: new Float64Array(reach) };
}

/** Puts the tokens from `start` on in order, rarest first. Most rows have so few that insertion is quickest. */
function sortTail(items: number[], start: number, tokenizer: Tokenizer): void {
  if (items.length - start > 24) {
    const sorted = items.slice(start).sort((a, b) => (tokenizer.isRarer(a, b) ? -1 : 1));
    return sorted.forEach((token, at) => (items[start + at] = token));
  }
  for (let next = start + 1; next < items.length; next++) {
    const token = items[next]!;
    let at = next;
    for (; at > start && tokenizer.isRarer(token, items[at - 1]!); at--) items[at] = items[at - 1]!;
    items[at] = token;
  }
}

/** For each token, the given predicted rows that have it, in the order given. */
export function invert({ count, predicted }: RowTokens, rows: number[]): Lists {
  const [starts, ends] = [new Int32Array(count), new Int32Array(count)];
  for (const row of rows)
    for (let at = predicted.starts[row]!; at < predicted.ends[row]!; at++) ends[predicted.items[at]!]!++;
  let total = 0;
  for (let token = 0; token < count; token++) {
    const size = ends[token]!;
    starts[token] = ends[token] = total;
    total += size;
  }
  const items = new Int32Array(total);
  for (const row of rows)
    for (let at = predicted.starts[row]!; at < predicted.ends[row]!; at++) items[ends[predicted.items[at]!]!++] = row;
  return { starts, ends, items };
}

import { Token, type Side } from "../column";
import { hasBox } from "../grounding";
import { eachCell, type Cell, type Tree } from "../tree";

/** What a correct cell, a word hit and a page hit weigh. Each outweighs all of those after it together. */
export interface Scale {
  correct: number;
  word: number;
  page: number;
}

/** Lists of numbers laid end to end: row r owns `items[starts[r]]` up to `items[starts[r + 1]]`. */
export interface Lists {
  starts: Int32Array;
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
  worth: number[];
  /** Beside each gold token, the most that a pair weighs if it shares no earlier token. */
  reach: number[];
}

class Tokenizer {
  count = 0;
  private readonly pages = new Map<unknown, Token>();

  /** Numbers the tokens of predicted rows; a token that only gold has gets -1. */
  number(token: Token, side: Side): number {
    if (token.numberedBy === this) return token.number;
    if (side === "gold") return -1;
    token.numberedBy = this;
    return (token.number = this.count++);
  }

  page(page: unknown, side: Side): number {
    let token = this.pages.get(page);
    if (!token) this.pages.set(page, (token = new Token()));
    return this.number(token, side);
  }
}

function tokenizePredicted(rows: Tree[], tokenizer: Tokenizer): { lists: Lists; frequency: number[] } {
  const starts = new Int32Array(rows.length + 1);
  const items: number[] = [];
  const frequency: number[] = [];
  const lastRow: number[] = [];
  let row = 0;
  const add = (token: number) => {
    if (token === frequency.length) {
      frequency.push(0);
      lastRow.push(-1);
    }
    if (lastRow[token] === row) return;
    lastRow[token] = row;
    frequency[token]!++;
    items.push(token);
  };
  const visit = ({ reading, shape, places }: Cell) => {
    add(tokenizer.number(reading, "predicted"));
    for (const comparison of shape.comparisons) {
      for (const token of comparison.tokens(reading, "predicted")) add(tokenizer.number(token, "predicted"));
    }
    if (places) for (const { page } of places) add(tokenizer.page(page, "predicted"));
  };
  for (; row < rows.length; row++) {
    eachCell(rows[row], visit);
    starts[row + 1] = items.length;
  }
  return { lists: { starts, items: Int32Array.from(items) }, frequency };
}

export function tokenize(goldRows: Tree[], predictedRows: Tree[], scale: Scale): RowTokens {
  const tokenizer = new Tokenizer();
  const { lists: predicted, frequency } = tokenizePredicted(predictedRows, tokenizer);
  const rarerFirst = (a: number, b: number) => frequency[a]! - frequency[b]! || a - b;

  // A cell's worth stays in reach until its commonest token, so it is counted once however many it has.
  const worthOf = new Float64Array(tokenizer.count);
  const lastsUntil = new Float64Array(tokenizer.count);
  const listedIn = new Int32Array(tokenizer.count).fill(-1);
  let row = 0;
  let tokens: number[] = [];
  let commonest = -1;
  const add = (token: number, worth: number) => {
    if (token < 0) return;
    if (listedIn[token] !== row) {
      listedIn[token] = row;
      worthOf[token] = lastsUntil[token] = 0;
      tokens.push(token);
    }
    worthOf[token]! += worth;
    if (commonest < 0 || rarerFirst(commonest, token) < 0) commonest = token;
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
    for (const { page } of cell.places) add(tokenizer.page(page, "gold"), bonus);
    close(bonus);
  };

  const starts = new Int32Array(goldRows.length + 1);
  const items: number[] = [];
  const worth: number[] = [];
  const reach: number[] = [];
  for (; row < goldRows.length; row++) {
    tokens = [];
    eachCell(goldRows[row], visit);
    let remaining = 0;
    for (const token of tokens) remaining += lastsUntil[token]!;
    for (const token of tokens.sort(rarerFirst)) {
      items.push(token);
      worth.push(worthOf[token]!);
      reach.push(remaining);
      remaining -= lastsUntil[token]!;
    }
    starts[row + 1] = items.length;
  }
  return { count: tokenizer.count, predicted, gold: { starts, items: Int32Array.from(items) }, worth, reach };
}

/** For each token, the given predicted rows that have it, in the order given. */
export function invert({ count, predicted }: RowTokens, rows: number[]): Lists {
  const starts = new Int32Array(count + 2);
  for (const row of rows)
    for (let at = predicted.starts[row]!; at < predicted.starts[row + 1]!; at++) starts[predicted.items[at]! + 2]!++;
  for (let token = 2; token < starts.length; token++) starts[token]! += starts[token - 1]!;
  const items = new Int32Array(starts[count + 1]!);
  for (const row of rows) {
    for (let at = predicted.starts[row]!; at < predicted.starts[row + 1]!; at++)
      items[starts[predicted.items[at]! + 1]!++] = row;
  }
  return { starts, items };
}

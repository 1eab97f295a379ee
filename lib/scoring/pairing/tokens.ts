import { Token, type Side } from "../column";
import { anyBox, hasBox } from "../grounding";
import { eachCell, type Cell, type Tree } from "../tree";
import type { Evidence } from "../types";
import type { Rows } from "./order";

/**
 * What a correct cell, a word hit and a page hit weigh. Each outweighs all of those after it
 * together. Hits may both weigh zero.
 */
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
 * Rows reduced to tokens, such that a gold cell can be correct only against a row that has one of
 * its value tokens, and grounded only against a row that has one of its page tokens. That bounds a
 * pair's weight without comparing the rows.
 */
export interface RowTokens {
  count: number;
  /** By token, one of 32 bits, chosen by its hash. */
  bits: Int32Array;
  predicted: Lists;
  /** Only tokens that some predicted row has, rarest first. */
  gold: Lists;
  /** Beside each gold token, the most that sharing it adds to a pair. */
  worth: Float64Array;
  /** Beside each gold token, the most that a pair weighs if it shares no earlier token. */
  reach: Float64Array;
  /**
   * By gold row: whether its tokens give a pair's very weight, so that the rows need no comparing.
   */
  decisive: Uint8Array;
}

/**
 * Rows with the same values differ only in their boxes, so for them a page is cut into bands. A
 * cited box reaches IoU 0.5 only if its centre lies in the evidence box, and so in a band that the
 * evidence spans.
 */
const BANDS = 128;
const WHOLE_PAGE = BANDS;
const bandAt = (y: number) => Math.max(0, Math.min(BANDS - 1, Math.floor(y * BANDS)));

class Tokenizer {
  /** By token: how many predicted rows have it, and its hash, which orders equally common ones. */
  readonly frequency: number[] = [];
  private readonly hashes: number[] = [];
  /** By token, the last predicted row that listed it. */
  readonly lastRow: number[] = [];
  private lastPage = NaN;
  private lastPageToken = -1;
  private readonly places = new Map<number, Token>();

  /** Numbers the tokens of predicted rows; a token that only gold has gets -1. */
  number(token: Token, side: Side): number {
    if (token.numberedBy === this) return token.number;
    if (side === "gold") return -1;
    token.numberedBy = this;
    this.hashes.push(token.high);
    this.lastRow.push(-1);
    return (token.number = this.frequency.push(0) - 1);
  }

  place(page: number, band: number, side: Side): number {
    const key = page * (BANDS + 1) + band;
    let token = this.places.get(key);
    if (!token) this.places.set(key, (token = new Token(key, 0)));
    return this.number(token, side);
  }

  /** Gives the token of a page's whole area. Neighbouring cells mostly share it. */
  page(page: number, side: Side): number {
    if (page !== this.lastPage)
      this.lastPageToken = this.place((this.lastPage = page), WHOLE_PAGE, side);
    return this.lastPageToken;
  }

  /** By token, a number that is lower for rarer ones. Equally common ones go by their hash. */
  commonness(): Float64Array {
    const commonness = new Float64Array(this.frequency.length);
    for (let token = 0; token < commonness.length; token++)
      commonness[token] = this.frequency[token]! * 2 ** 30 + this.hashes[token]!;
    return commonness;
  }

  bits(): Int32Array {
    return new Int32Array(this.hashes).map((hash) => 1 << (hash & 31));
  }
}

/**
 * Visits rows as they were written, which is how they lie in memory, and is several times quicker
 * than by hash.
 */
function listTokens({ indexes }: Rows, items: number[], visit: (row: number) => void): Lists {
  const rowAt: number[] = new Array<number>(
    indexes.reduce((most, index) => Math.max(most, index + 1), 0),
  ).fill(-1);
  indexes.forEach((index, row) => (rowAt[index] = row));
  const starts = new Int32Array(indexes.length);
  const ends = new Int32Array(indexes.length);
  for (let index = 0; index < rowAt.length; index++) {
    const row = rowAt[index]!;
    if (row < 0) continue;
    starts[row] = items.length;
    visit(row);
    ends[row] = items.length;
  }
  return { starts, ends, items: new Int32Array(items) };
}

/** Whether a gold cell's comparisons let through nothing that equality does not. */
const needsNoComparison = ({ comparisons, alternates, shape, reading }: Cell) =>
  !comparisons.length || (!alternates && shape.isAlone(reading));

/**
 * Whether each cell has a column to itself, in which only equal values match and no place counts.
 */
function isPlain(tree: Tree | undefined, scale: Scale): boolean {
  if (!tree) return true;
  if (tree.kind === "cell") return !(scale.page && tree.places) && needsNoComparison(tree);
  if (tree.kind !== "group") return false;
  for (let slot = 0; slot < tree.children.length; slot++)
    if (!isPlain(tree.children[slot], scale)) return false;
  return true;
}

function tokenizePredicted(rows: Rows, tokenizer: Tokenizer, scale: Scale, banded: boolean): Lists {
  const items: number[] = [];
  const { frequency, lastRow } = tokenizer;
  let current = 0;
  const add = (token: number) => {
    if (lastRow[token] === current) return;
    lastRow[token] = current;
    frequency[token]!++;
    items.push(token);
  };
  const visit = ({ reading, shape, places }: Cell) => {
    add(tokenizer.number(reading, "predicted"));
    for (let at = 0; at < shape.comparisons.length && !shape.isAlone(reading); at++) {
      for (const token of shape.comparisons[at]!.tokens(reading, "predicted"))
        add(tokenizer.number(token, "predicted"));
    }
    for (let at = 0; scale.page && places && at < places.length; at++) {
      const { page, bbox } = places[at]!;
      add(tokenizer.page(page!, "predicted"));
      if (banded && bbox) add(tokenizer.place(page!, bandAt(bbox[1] + bbox[3] / 2), "predicted"));
    }
  };
  return listTokens(rows, items, (row) => eachCell(rows.trees[(current = row)], visit));
}

export function tokenize(goldRows: Rows, predictedRows: Rows, scale: Scale): RowTokens {
  const tokenizer = new Tokenizer();
  const isRepeated = (whole: number) => whole > 0;
  const predicted = tokenizePredicted(
    predictedRows,
    tokenizer,
    scale,
    goldRows.wholes.some(isRepeated),
  );
  const commonness = tokenizer.commonness();
  const count = commonness.length;

  // A cell's worth stays in reach until its commonest token, so it is counted once however many it
  // has.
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
    if (commonest < 0 || commonness[commonest]! <= commonness[token]!) commonest = token;
  };
  const close = (worth: number) => {
    if (commonest >= 0) lastsUntil[commonest]! += worth;
    commonest = -1;
  };
  const addSole = (token: number, worth: number) => {
    if (token < 0) return;
    if (!listed[token]) items.push(token);
    listed[token] = 1;
    worthOf[token]! += worth;
    lastsUntil[token]! += worth;
  };
  const addReading = (cell: Cell, reading: Cell["reading"]) => {
    let covered = false;
    for (const comparison of cell.comparisons) {
      for (const token of comparison.tokens(reading, "gold")) {
        add(tokenizer.number(token, "gold"), scale.correct);
        covered = true;
      }
    }
    // An equal value shares the comparison's tokens too. Its own token then only finds the
    // likeliest partner sooner.
    add(tokenizer.number(reading, "gold"), covered ? 0 : scale.correct);
  };
  let banded = false;
  const addPlaces = (places: Evidence[]) => {
    const byBand = banded && !places.some((place) => place.coarse);
    const bonus = scale.page + (!byBand && anyBox(places) ? scale.word : 0);
    if (places.length === 1) addSole(tokenizer.page(places[0]!.page!, "gold"), bonus);
    else {
      for (const { page } of places) add(tokenizer.page(page!, "gold"), bonus);
      close(bonus);
    }
    if (!byBand) return;
    for (const { page, bbox } of places.filter(hasBox)) {
      // The margin is far more than the rounding that an IoU is allowed.
      const last = bandAt(bbox[1] + 1.001 * bbox[3]);
      for (let band = bandAt(bbox[1] - 0.001 * bbox[3]); band <= last; band++)
        add(tokenizer.place(page!, band, "gold"), scale.word);
    }
    close(scale.word);
  };
  const visit = (cell: Cell) => {
    if (cell.alternates || !needsNoComparison(cell)) {
      addReading(cell, cell.reading);
      cell.alternates?.forEach((alternate) => addReading(cell, alternate));
      close(scale.correct);
    } else addSole(tokenizer.number(cell.reading, "gold"), scale.correct);
    if (scale.page && cell.places) addPlaces(cell.places);
  };

  const worth: number[] = [];
  const reach: number[] = [];
  const decisive = new Uint8Array(goldRows.trees.length);
  const gold = listTokens(goldRows, items, (row) => {
    const start = items.length;
    banded = isRepeated(goldRows.wholes[row]!);
    eachCell(goldRows.trees[row], visit);
    if (isPlain(goldRows.trees[row], scale)) decisive[row] = 1;
    sortTail(items, start, commonness);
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
  return {
    count,
    bits: tokenizer.bits(),
    predicted,
    gold,
    worth: new Float64Array(worth),
    reach: new Float64Array(reach),
    decisive,
  };
}

/**
 * Puts the tokens from `start` on in order, rarest first. Most rows have so few that insertion is
 * quickest.
 */
function sortTail(items: number[], start: number, commonness: Float64Array): void {
  if (items.length - start > 24) {
    const sorted = items.slice(start).sort((a, b) => commonness[a]! - commonness[b]!);
    return sorted.forEach((token, at) => (items[start + at] = token));
  }
  for (let next = start + 1; next < items.length; next++) {
    const token = items[next]!;
    let at = next;
    for (; at > start && commonness[token]! < commonness[items[at - 1]!]!; at--)
      items[at] = items[at - 1]!;
    items[at] = token;
  }
}

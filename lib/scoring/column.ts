import {
  canonicalJson,
  exactNumber,
  isNumber,
  typeOf,
  type Json,
  type JsonType,
} from "../json/value";
import type { DeclaredMetric } from "./declared/traits";
import { hashValue, saltOf, type Hash } from "./hash";
import type { Cell } from "./tree";
import type { FieldTotals } from "./types";
import { Work } from "./work";

export type Side = "gold" | "predicted";
export type Bucket = string | number | bigint;

/** A way for unequal values to match. */
export interface Matcher<Form = unknown> {
  /** Set on a normalizer, which cells of one column may differ in. */
  name?: string;
  /** Runs once for each distinct value. A value without a form matches only its equals. */
  prepare(value: Json): Form | undefined;
  matches(gold: Form, predicted: Form, work: Work): boolean;
  /**
   * Values that match must share a bucket, so that long lists are paired through an index.
   * Without buckets, any value is a candidate for any other. As gold, a value has at least the
   * buckets that it has when predicted.
   */
  buckets?(form: Form, side: Side): Bucket[];
}

/** A matcher under which values match when they share a key. */
export function byKeys(keysOf: (value: Json) => Bucket[] | undefined): Matcher<Bucket[]> {
  return {
    prepare(value) {
      const keys = keysOf(value);
      return keys?.length ? keys : undefined;
    },
    matches: (gold, predicted) => gold.some((key) => predicted.includes(key)),
    buckets: (keys) => keys,
  };
}

/**
 * Something that a gold row and a predicted row can have in common. The pairing index numbers those
 * it meets.
 */
export class Token implements Hash {
  // Only declared, as those of a cell are.
  declare numberedBy: object;
  declare number: number;
  declare high: number;
  declare low: number;

  constructor(content: Json, salt: number) {
    this.numberedBy = Token;
    this.number = 0;
    hashValue(content, salt, this);
  }
}

/** A distinct value of a column. Equal values share one reading, so equality is identity. */
export class Reading extends Token {
  declare readonly key: Json;
  /**
   * Its key was met as a value and normalising left it alone, so the next such value needs none.
   */
  declare verbatim: boolean;
  /** By the index of the column's comparison. */
  declare forms: unknown[] | undefined;
  /** Another value of its column may match it. See `Column.isAlone`. */
  declare hasLikes: boolean;
  /** The last shared cell that was read as this. */
  declare cell: Cell | undefined;

  constructor(key: Json, salt: number) {
    super(key, salt);
    this.key = key;
    this.verbatim = false;
    this.forms = undefined;
    this.hasLikes = false;
    this.cell = undefined;
  }
}

/** With more values in a bucket than this, they are not compared to find which match. */
const CROWD = 16;

/** A matcher at work on one column. */
export class Comparison {
  /** What all values share when the matcher has no buckets. */
  readonly token: Token;
  private readonly bucketTokens = new Map<Bucket, Token>();
  private readonly knownTokens = {
    gold: new Map<Reading, Token[]>(),
    predicted: new Map<Reading, Token[]>(),
  };

  constructor(
    readonly matcher: Matcher,
    private readonly index: number,
    salt: number,
  ) {
    this.token = new Token(["comparison", matcher.name ?? ""], salt);
  }

  matches(gold: Reading, predicted: Reading, work: Work): boolean {
    const goldForm = this.form(gold);
    const predictedForm = goldForm === null ? null : this.form(predicted);
    return predictedForm !== null && this.matcher.matches(goldForm, predictedForm, work);
  }

  tokens(reading: Reading, side: Side): Token[] {
    if (!this.matcher.buckets) return [this.token];
    const known = this.knownTokens[side].get(reading);
    if (known) return known;
    const tokens: Token[] = [];
    this.knownTokens[side].set(reading, tokens);
    for (const bucket of this.bucketsOf(reading, side)) {
      let token = this.bucketTokens.get(bucket);
      if (!token) this.bucketTokens.set(bucket, (token = new Token(bucket, this.token.low)));
      tokens.push(token);
    }
    return tokens;
  }

  /** Marks each of a column's values that matches another, or shares a bucket with many. */
  markLikes(readings: Iterable<Reading>): void {
    const work = new Work();
    const byBucket = new Map<Bucket, Reading | Reading[]>();
    for (const reading of readings) {
      const buckets = this.bucketsOf(reading, "gold");
      for (let at = 0; at < buckets.length; at++) {
        const known = byBucket.get(buckets[at]!);
        if (!known) byBucket.set(buckets[at]!, reading);
        else if (Array.isArray(known)) this.join(known, reading, work);
        else byBucket.set(buckets[at]!, this.join([known], reading, work));
      }
    }
  }

  private join(others: Reading[], reading: Reading, work: Work): Reading[] {
    const isCrowded = others.length >= CROWD;
    if (others.length > CROWD) reading.hasLikes = true;
    else
      for (const other of others) {
        if (other === reading) continue;
        if (isCrowded || this.matches(other, reading, work) || this.matches(reading, other, work))
          other.hasLikes = reading.hasLikes = true;
      }
    others.push(reading);
    return others;
  }

  private bucketsOf(reading: Reading, side: Side): Bucket[] {
    const form = this.form(reading);
    return form === null ? [] : this.matcher.buckets!(form, side);
  }

  private form(reading: Reading): unknown {
    const forms = (reading.forms ??= []);
    if (forms[this.index] === undefined)
      forms[this.index] = this.matcher.prepare(reading.key) ?? null;
    return forms[this.index];
  }
}

/** Where something sits in the schema. */
export interface Position {
  /** The path without indexes, such as `rows[].amount`. */
  field: string;
  /** The index of each property on the way, which puts fields in the schema's order. */
  order: readonly number[];
}

/** Where a list sits. */
export interface ListShape extends Position {
  /** How many of its first items are a tuple's, and so are paired by position. */
  fixed?: number;
}

/** All cells of one schema leaf in one document. */
export class Column {
  /** Every comparison that some gold cell of the column uses. */
  readonly comparisons: Comparison[] = [];
  /** The comparisons that all of its cells use. */
  readonly shared: Comparison[];
  private readonly scalars = new Map<Json, Reading>();
  /** By the values that normalising changed. */
  private respelt: Map<Json, Reading> | undefined;
  private composites: Map<Json, Reading> | undefined;
  private readonly strangers = new Map<JsonType, Reading>();
  private readonly salt: number;
  private hasMarked: boolean | undefined;
  /** Its verdicts, which the tally keeps here. */
  totals: FieldTotals | undefined;

  constructor(
    readonly position: Position,
    matcher?: Matcher,
    private readonly normalize?: (value: Json) => Json,
    /** The metrics that the schema declares, for explaining verdicts. */
    readonly metrics: readonly DeclaredMetric[] = [],
  ) {
    this.salt = saltOf(position.field);
    this.shared = matcher ? [this.comparison(matcher)] : [];
  }

  comparison(matcher: Matcher): Comparison {
    let comparison = this.comparisons.find((each) => each.matcher === matcher);
    if (!comparison)
      this.comparisons.push(
        (comparison = new Comparison(matcher, this.comparisons.length, this.salt)),
      );
    return comparison;
  }

  /**
   * Whether nothing but its equals matches a value, though the column has a metric. Most values are
   * so, and pair as quickly as where only equality counts. Both sides must have been read.
   */
  isAlone(reading: Reading): boolean {
    return (this.hasMarked ??= this.markLikes()) && !reading.hasLikes;
  }

  private markLikes(): boolean {
    const [comparison] = this.shared;
    if (this.comparisons.length !== 1 || !comparison?.matcher.buckets || this.composites)
      return false;
    comparison.markLikes(this.scalars.values());
    return true;
  }

  read(value: Json, side: Side): Reading {
    if (typeof value === "object" && value !== null) {
      const key = this.normalize ? this.normalize(value) : value;
      const table = (this.composites ??= new Map<Json, Reading>());
      const name = canonicalJson(key);
      return table.get(name) ?? this.admit(table, name, key, side);
    }
    const known = this.scalars.get(value);
    if (known?.verbatim) return known;
    return this.respelt?.get(value) ?? this.readNew(value, known, side);
  }

  private readNew(value: Json, known: Reading | undefined, side: Side): Reading {
    const key = isNumber(value)
      ? exactNumber(value)
      : this.normalize
        ? this.normalize(value)
        : value;
    const reading =
      (key === value ? known : this.scalars.get(key)) ?? this.admit(this.scalars, key, key, side);
    if (key === value) reading.verbatim = true;
    else if (side === "gold") (this.respelt ??= new Map()).set(value, reading);
    return reading;
  }

  private stranger(type: JsonType): Reading {
    if (!this.strangers.has(type)) this.strangers.set(type, new Reading(type, ~this.salt));
    return this.strangers.get(type)!;
  }

  private admit(table: Map<Json, Reading>, name: Json, key: Json, side: Side): Reading {
    // Where only equal values match, those that the gold lacks are all alike: they match nothing.
    if (side === "predicted" && !this.comparisons.length) return this.stranger(typeOf(key));
    const reading = new Reading(key, this.salt);
    table.set(name, reading);
    return reading;
  }
}

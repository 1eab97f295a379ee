import {
  childOf,
  entriesOf,
  fieldOfPath,
  formatPath,
  isIndex,
  valueAt,
  type Segment,
} from "../json/path";
import { isNumber, type Json } from "../json/value";
import { quote } from "./describe-values";
import type { Mistake } from "./kinds";
import { numberIn } from "./numbers";

/** A list inside a record holds so many values that a shorter one is among them by chance. */
const SHORTEST_FROM_A_LIST = 4;
/** A sum, but not a code such as 0042. */
const PRINTED = /^[-($€£]*(?!0\d)\d[\d,.]*\)?$/;

/** True, false and zero are expected all over a document, and so have no key. */
function valueKey(value: Json | undefined): string | undefined {
  const number = typeof value === "string" && PRINTED.test(value) ? numberIn(value) : value;
  if (isNumber(number)) return number ? String(number) : undefined;
  if (typeof value !== "string") return undefined;
  // In a number or a date, the marks are part of the value.
  const bare = value.toLowerCase().replace(/[\s\p{P}]+/gu, "");
  return /\D/.test(bare) ? bare : value.trim() || undefined;
}

function placesInRecord(record: Json | undefined): Map<string, Segment[]> {
  const places = new Map<string, Segment[]>();
  const path: Segment[] = [];
  function visit(value: Json | undefined, isListed: boolean) {
    const key = valueKey(value);
    const counts = key && (!isListed || key.length >= SHORTEST_FROM_A_LIST);
    if (counts && !places.has(key)) places.set(key, [...path]);
    for (const [segment, child] of entriesOf(value)) {
      path.push(segment);
      visit(child, isListed || isIndex(segment));
      path.pop();
    }
  }
  visit(record, false);
  return places;
}

/** Every place that `path` leads to with any indexes, by the value there. */
function placesInField(gold: Json, path: Segment[]): Map<string, Segment[]> {
  const places = new Map<string, Segment[]>();
  const here: Segment[] = [];
  function visit(value: Json | undefined) {
    const next = path[here.length];
    if (next === undefined) {
      const key = valueKey(value);
      if (key && !places.has(key)) places.set(key, [...here]);
      return;
    }
    const steps = isIndex(next) ? (Array.isArray(value) ? value.keys() : []) : [next];
    for (const step of steps) {
      here.push(step);
      visit(childOf(value, step));
      here.pop();
    }
  }
  visit(gold);
  return places;
}

/** In a long list, many values recur by chance. Only rows that slip by one distance are a habit. */
function rowSeenFrom(path: Segment[], place: Segment[], at: number): string {
  const isSameList = place.slice(0, at).every((segment, depth) => segment === path[depth]);
  if (!isSameList) return formatPath(place.slice(0, at + 1));
  const rows = (place[at] as number) - (path[at] as number);
  return `the row ${Math.abs(rows) > 1 ? `${Math.abs(rows)} ` : ""}${rows < 0 ? "above" : "below"}`;
}

/** Finds where else a document expects a value. Each record and field is indexed when first asked. */
export class ExpectedValues {
  /** At each depth, the record last asked about. A record's cells come one after another. */
  private readonly records: { record: Json | undefined; places: Map<string, Segment[]> }[] = [];
  private readonly fields = new Map<string, Map<string, Segment[]>>();

  constructor(readonly gold: Json) {}

  misplacement(path: Segment[], given: Json): Mistake | undefined {
    const key = valueKey(given);
    if (!key || key === valueKey(valueAt(this.gold, path))) return undefined;
    return this.inOtherField(path, key) ?? this.inOtherRecord(path, key);
  }

  private inOtherField(path: Segment[], key: string): Mistake | undefined {
    const recordPath = path.slice(0, path.findLastIndex(isIndex) + 1);
    const record = valueAt(this.gold, recordPath);
    if (this.records[recordPath.length]?.record !== record)
      this.records[recordPath.length] = { record, places: placesInRecord(record) };
    const found = this.records[recordPath.length]?.places.get(key);
    if (!found) return undefined;
    return {
      kind: "other-field",
      way: `gives the value of ${quote(fieldOfPath(formatPath(found)))}`,
      elsewhere: formatPath([...recordPath, ...found]),
    };
  }

  private inOtherRecord(path: Segment[], key: string): Mistake | undefined {
    const at = path.findLastIndex(isIndex);
    if (at < 0) return undefined;
    const from = (place: Segment[]): Mistake => ({
      kind: "other-record",
      way: `gives the value of ${rowSeenFrom(path, place, at)}`,
      elsewhere: formatPath(place),
    });
    for (const step of [-1, 1]) {
      const beside = path.with(at, (path[at] as number) + step);
      if (valueKey(valueAt(this.gold, beside)) === key) return from(beside);
    }
    const field = JSON.stringify(path.map((segment) => (isIndex(segment) ? 0 : segment)));
    if (!this.fields.has(field)) this.fields.set(field, placesInField(this.gold, path));
    const found = this.fields.get(field)!.get(key);
    return found && from(found);
  }
}

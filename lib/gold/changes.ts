import { shortened } from "../display";
import type { BenchmarkDocument } from "../formats/benchmark/types";
import { entriesOf, formatPath, type Segment } from "../json/path";
import { isObject, own, sameJson, stringifyJson, type Json } from "../json/value";
import type { FieldRule } from "../scoring";
import { matchRows } from "./match-rows";
import { movePath, rulesByPath, type Moves } from "./paths";

export type ChangeKind =
  | "document added"
  | "document removed"
  | "schema"
  | "tags"
  | "value"
  | "record added"
  | "record removed"
  | "evidence"
  | "provenance"
  | "more";

export interface Change {
  document: string;
  /** In the new gold, or the new schema; a removed record has its former index. */
  path: string;
  kind: ChangeKind;
  /** Absent where there was no such thing. A long value is the start of its JSON text. */
  before?: Json;
  /** Of "more", the number of changes that are not listed. */
  after?: Json;
}

const MAX_CHANGES = 200;
const MAX_VALUE_LENGTH = 2000;

function clip(value: Json): Json {
  const text = typeof value === "string" ? value : stringifyJson(value);
  return text.length > MAX_VALUE_LENGTH ? shortened(text, MAX_VALUE_LENGTH) : value;
}

/**
 * A rule as far as it says anything, so that the same evidence compares equal however it was
 * written.
 */
function contentOf(rule: FieldRule | undefined, placesOnly: boolean): Json | undefined {
  const evidence = (rule?.evidence ?? [])
    .map(({ page, bbox, coarse, value, quote }) =>
      Object.entries({
        page,
        bbox,
        coarse: coarse || null,
        ...(!placesOnly && { value, quote }),
      }).filter(([, part]) => part !== undefined && part !== null),
    )
    .flatMap((parts) => (parts.length ? [Object.fromEntries(parts) as Json] : []));
  const normalizers = rule?.normalizers ?? [];
  if (normalizers.length) return { evidence, normalizers };
  return evidence.length ? { evidence } : undefined;
}

class Comparison {
  private readonly changes: Change[] = [];
  private unlisted = 0;
  private readonly moves: Moves = new Map();
  /**
   * The new paths of corrected cells and added records, whose rules and provenance change as a
   * matter of course.
   */
  private readonly corrected = new Set<string>();
  private readonly added = new Set<string>();

  constructor(private readonly document: string) {}

  add(kind: ChangeKind, path: string, before: Json | undefined, after: Json | undefined): void {
    if (this.changes.length === MAX_CHANGES) {
      this.unlisted++;
      return;
    }
    this.changes.push({
      document: this.document,
      path,
      kind,
      ...(before !== undefined && { before: clip(before) }),
      ...(after !== undefined && { after: clip(after) }),
    });
  }

  schema(before: Json | undefined, after: Json | undefined, pointer: string): void {
    if (isObject(before) && isObject(after)) {
      for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
        this.schema(own(before, key), own(after, key), `${pointer}/${key}`);
    } else if (!sameJson(before, after)) {
      this.add("schema", pointer, before, after);
    }
  }

  gold(before: Json | undefined, after: Json | undefined, was: Segment[], is: Segment[]): void {
    if (before === after) return;
    if (isObject(before) && isObject(after)) {
      for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
        this.gold(own(before, key), own(after, key), [...was, key], [...is, key]);
    } else if (Array.isArray(before) && Array.isArray(after)) {
      this.list(before, after, was, is);
    } else if (!sameJson(before, after)) {
      this.add("value", formatPath(is), before, after);
      this.corrected.add(formatPath(is));
      for (const [segment, child] of [...entriesOf(before), ...entriesOf(after)])
        this.markNew(child, [...is, segment]);
    }
  }

  rules(before: FieldRule[], after: FieldRule[]): void {
    this.notes(rulesByPath(before), rulesByPath(after), (path, was, is) => {
      const placesOnly = this.corrected.has(path);
      const former = contentOf(was, placesOnly);
      const present = contentOf(is, placesOnly);
      if (sameJson(former, present)) return;
      this.add("evidence", path, former, present);
      this.corrected.add(path);
    });
  }

  provenance(before: Record<string, string>, after: Record<string, string>): void {
    this.notes(new Map(Object.entries(before)), new Map(Object.entries(after)), (path, was, is) => {
      if (!this.corrected.has(path)) this.add("provenance", path, was, is);
    });
  }

  result(): Change[] {
    const more: Change = { document: this.document, path: "", kind: "more", after: this.unlisted };
    return this.unlisted ? [...this.changes, more] : this.changes;
  }

  private list(before: Json[], after: Json[], was: Segment[], is: Segment[]): void {
    const partners = matchRows(before, after);
    if (partners.some((partner, index) => partner !== index))
      this.moves.set(formatPath(was), partners);
    partners.forEach((partner, index) => {
      if (partner < 0)
        this.add("record removed", formatPath([...is, index]), before[index], undefined);
      else this.gold(before[index], after[partner], [...was, index], [...is, partner]);
    });
    const kept = new Set(partners);
    after.forEach((record, index) => {
      if (kept.has(index)) return;
      this.add("record added", formatPath([...is, index]), undefined, record);
      this.markNew(record, [...is, index]);
    });
    // Scores do not depend on the order of rows, but do on that of a list which is one cell.
    const order = partners.filter((partner) => partner >= 0);
    if (
      before.every((item) => !isObject(item)) &&
      order.some((partner, at) => partner < order[at - 1]!)
    )
      this.add("value", formatPath(is), before, after);
  }

  private markNew(value: Json, segments: Segment[]): void {
    this.added.add(formatPath(segments));
    for (const [segment, child] of entriesOf(value)) this.markNew(child, [...segments, segment]);
  }

  /** Meets each note with the one for the same cell, wherever its record has moved. */
  private notes<T>(
    before: Map<string, T>,
    after: Map<string, T>,
    differ: (path: string, was?: T, is?: T) => void,
  ) {
    for (const [former, note] of before) {
      const path = movePath(former, this.moves);
      if (path === undefined) continue;
      if (note !== after.get(path) && !this.added.has(path)) differ(path, note, after.get(path));
      after.delete(path);
    }
    for (const [path, note] of after) if (!this.added.has(path)) differ(path, undefined, note);
  }
}

/**
 * What changed in a document from one version to the next: at most 200 changes, then a count of the
 * others.
 */
export function describeChanges(before: BenchmarkDocument, after: BenchmarkDocument): Change[] {
  const comparison = new Comparison(after.id);
  comparison.schema(before.schema, after.schema, "#");
  if (!sameJson(before.tags.toSorted(), after.tags.toSorted()))
    comparison.add("tags", "", before.tags, after.tags);
  comparison.gold(before.gold, after.gold, [], []);
  comparison.rules(before.rules, after.rules);
  comparison.provenance(before.provenance ?? {}, after.provenance ?? {});
  return comparison.result();
}

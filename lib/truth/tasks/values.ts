// A document's ground truth as a form: a row for each value that it has, or that its schema allows.
import { isUserError, UserError } from "../../errors";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { EditedValue } from "../../gold/editing/edited-value";
import type { GoldEdit } from "../../gold/editing/types";
import { isDrafted, isVerifiedAt } from "../../gold/provisional";
import { childOf, formatPath, pathKey, valueAt, type Segment } from "../../json/path";
import { isObject, stringifyJson, type Json } from "../../json/value";
import { typedValue } from "../typed-value";
import {
  branchesOfType,
  isBlank,
  isSkipped,
  propertiesOf,
  rootBranches,
  type Branch,
} from "../../scoring";
import { documentFormat } from "../../store/formats";

export type ValueRow = { segments: Segment[]; path: string } & (
  | { kind: "value"; text: string; isUnchecked: boolean }
  | { kind: "record" }
  /** After a list's last record. `fields` lead from a new record to each of its values. */
  | { kind: "end of list"; length: number; fields: Segment[][] }
);

function* rowsOf(
  branches: Branch[],
  value: Json | undefined,
  segments: Segment[],
): Iterable<ValueRow> {
  if (branches.some(isSkipped)) return;
  const place = { segments, path: formatPath(segments) };
  const lists = branchesOfType(branches, "array");
  const properties = propertiesOf(branches);
  if (lists.length && (Array.isArray(value) || isBlank(value))) {
    const items = lists.flatMap((list) => list.items());
    const records = Array.isArray(value) ? value : [];
    for (const [index, record] of records.entries()) {
      const own = [...segments, index];
      if (isObject(record)) yield { kind: "record", segments: own, path: formatPath(own) };
      yield* rowsOf(items, record, own);
    }
    const fields = [...rowsOf(items, undefined, [])].filter(({ kind }) => kind === "value");
    yield {
      ...place,
      kind: "end of list",
      length: records.length,
      fields: fields.map((row) => row.segments),
    };
  } else if (properties.size && (isObject(value) || isBlank(value))) {
    for (const [key, below] of properties)
      yield* rowsOf(below, childOf(value, key), [...segments, key]);
  } else {
    const text = isBlank(value) ? "" : typeof value === "string" ? value : stringifyJson(value);
    yield { ...place, kind: "value", text, isUnchecked: false };
  }
}

interface Window {
  content: Uint8Array[];
  search: string;
  offset: number;
  limit: number;
}

export function listValues({ content, search, offset, limit }: Window) {
  const document = documentFormat.unpack(content);
  const sought = search.toLowerCase();
  const matching = [...rowsOf(rootBranches(document.schema), document.gold, [])].filter((row) =>
    `${row.path} ${row.kind === "value" ? row.text : ""}`.toLowerCase().includes(sought),
  );
  const rows = matching.slice(offset, offset + limit);
  for (const row of rows)
    if (row.kind === "value")
      row.isUnchecked = isDrafted(document) && !!row.text && !isVerifiedAt(document, row.path);
  return { rows, total: matching.length };
}

export interface ValueChanges {
  /** An index past a list's end names a new record. Empty text means that there is no value. */
  values: { segments: Segment[]; text: string }[];
  removed: Segment[][];
}

function readTyped({ schema, gold }: BenchmarkDocument, segments: Segment[], text: string): Json {
  try {
    return text.trim() ? typedValue(text, schema, segments, valueAt(gold, segments) ?? null) : null;
  } catch (error) {
    if (!isUserError(error)) throw error;
    throw new UserError(error.code, `${formatPath(segments)}: ${error.message}`);
  }
}

/** The edits that typed values and removed records come to. */
export function editsOf(
  document: BenchmarkDocument,
  { values, removed }: ValueChanges,
  by: string,
) {
  const removal = (segments: Segment[]): GoldEdit => {
    const record = valueAt(document.gold, segments);
    return { kind: "remove record", segments, record, by };
  };
  const edits = removed.map(removal);
  const added = new Map<string, { list: Segment[]; record: EditedValue }>();
  for (const { segments, text } of values) {
    const value = readTyped(document, segments, text);
    const newAt = segments.findIndex(
      (segment, at) =>
        typeof segment === "number" &&
        valueAt(document.gold, segments.slice(0, at + 1)) === undefined,
    );
    if (newAt < 0) {
      if (value !== null) edits.push({ kind: "set", segments, value, by });
      else if (typeof segments.at(-1) === "number") edits.push(removal(segments));
      else edits.push({ kind: "blank", segments, by });
    } else if (
      value !== null &&
      !segments.slice(newAt + 1).some((each) => typeof each === "number")
    ) {
      const key = pathKey(segments.slice(0, newAt + 1));
      if (!added.has(key))
        added.set(key, { list: segments.slice(0, newAt), record: new EditedValue(null) });
      added.get(key)!.record.set(segments.slice(newAt + 1), value);
    }
  }
  for (const { list, record } of added.values()) {
    const present = valueAt(document.gold, list);
    const segments = [...list, Array.isArray(present) ? present.length : 0];
    edits.push({ kind: "add record", segments, value: record.root, by });
  }
  return edits;
}

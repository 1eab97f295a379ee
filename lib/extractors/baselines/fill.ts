import { childField } from "../../json/path";
import type { Json } from "../../json/value";
import type { Citation } from "../../scoring";
import { sum } from "../../stats/sample";
import { confidenceInNull, confidenceOf } from "./confidence";
import { Labels } from "./labels";
import { placeOf, type Line } from "./lines";
import { holdsList, scalarsOf, type Shape } from "./shape";
import { readTables, type Found } from "./tables";

/**
 * Records printed as blocks of labelled values. Each block starts where the earliest recurring
 * label recurs.
 */
function readBlocks(lines: Line[], item: Shape): Found[] {
  const fields = scalarsOf(item);
  const labels = new Labels(lines);
  const recurrences = fields.map((field) => labels.linesOf(field));
  // A label printed much less often than the others belongs to something else.
  const usual =
    recurrences.map((each) => each.length).sort((a, b) => a - b)[fields.length >> 1] ?? 0;
  const [starts = []] = recurrences
    .filter((each) => usual && each.length >= usual)
    .sort((a, b) => a[0]! - b[0]!);
  return starts
    .map((start, at) => lines.slice(start, starts[at + 1]))
    .map((block) => ({ readings: new Labels(block).read(fields), lines: block }))
    .filter(
      ({ readings }) => readings.size >= Math.max(Math.min(2, fields.length), fields.length / 2),
    );
}

function readRecords(lines: Line[], item: Shape): Found[] {
  if (!lines.length || item.kind !== "group") return [];
  const rows = readTables(lines, scalarsOf(item));
  if (rows.length && !holdsList(item)) return rows;
  // The table of a record's own list may pass for a table of the records, so blocks win if they
  // fill more fields.
  const blocks = readBlocks(lines, item);
  const fullness = (records: Found[]) =>
    sum(records.map(({ readings }) => readings.size)) / (records.length || 1);
  return fullness(blocks) >= fullness(rows) + 1 ? blocks : rows;
}

/**
 * Fills a shape from the lines of a document. What is not found is null where the schema allows,
 * else left out.
 */
export function fill(
  root: Shape,
  lines: Line[],
  { lists }: { lists: boolean },
): { output: Json; citations: Citation[]; confidence: Record<string, number> } {
  const confidence = new Map<string, number>();
  const citations: Citation[] = [];

  function build(shape: Shape, found: Found, path: string): Json | undefined {
    if (shape.kind === "list") {
      const records = lists ? readRecords(found.lines, shape.item) : [];
      return records.map((record, at) => build(shape.item, record, `${path}[${at}]`) ?? null);
    }
    if (shape.kind === "group") {
      const members = shape.members.map(([name, member]) => [
        name,
        build(member, found, childField(path, name)),
      ]);
      return Object.fromEntries(members.filter(([, value]) => value !== undefined)) as Json;
    }
    const reading = found.readings.get(shape);
    if (!reading && !shape.nullable) return undefined;
    confidence.set(path, reading ? confidenceOf(reading) : confidenceInNull(found.readings));
    if (!reading) return null;
    for (const phrase of reading.phrases) citations.push({ field_path: path, ...placeOf(phrase) });
    return reading.value;
  }

  const output =
    build(root, { readings: new Labels(lines).read(scalarsOf(root)), lines }, "") ?? null;
  return { output, citations, confidence: Object.fromEntries(confidence) };
}

import { addTo } from "../../group-by";
import { follows, sharedWidth, type Line, type Phrase } from "./lines";
import type { Scalar } from "./shape";
import { readValue, type Match, type Readings } from "./values";
import { likeness, wordsOf } from "./words";

const MIN_LIKENESS = 0.35;
/** In ems: lines set this closely belong to one heading or one row. */
const RUN_ON = 1.3;
const TOTAL =
  /^(?:sub-?|grand |page )?totals?\b|\b(?:sub-?)?totals?:?$|\b(?:carried|brought) forward\b/i;

/** What was read of one record, and the lines in which its own lists are sought. */
export interface Found {
  readings: Readings;
  lines: Line[];
}

interface Column {
  left: number;
  right: number;
  text: string;
  field?: Scalar;
  likeness?: number;
}

const isWordy = ({ phrases }: Line) =>
  phrases.every(({ text }) => text.length < 50 && !/^[$(]?[\d,./-]+[)%]?$|\d{3}|:/.test(text));

/** The headings that start on a line, with those that run on under it. */
function headingsAt(lines: Line[], start: number): { columns: Column[]; end: number } {
  const columns: Column[] = [];
  let end = start;
  do {
    for (const { left, right, text } of lines[end]!.phrases) {
      const column = columns.find((each) => sharedWidth(each, { left, right }) > 0);
      if (!column) columns.push({ left, right, text });
      else {
        column.text += ` ${text}`;
        column.left = Math.min(left, column.left);
        column.right = Math.max(right, column.right);
      }
    }
    end++;
  } while (
    end < Math.min(lines.length, start + 3) &&
    follows(lines[end - 1]!, lines[end]!, RUN_ON) &&
    isWordy(lines[end]!)
  );
  return { columns, end };
}

/** Gives columns their fields, likeliest pair first, and says how many got one. */
function assignFields(columns: Column[], fields: Scalar[]): number {
  const pairs = columns.flatMap((column) => {
    const words = wordsOf(column.text);
    return fields.map((field) => ({ column, field, score: likeness(words, field) }));
  });
  const taken = new Set<Scalar>();
  for (const { column, field, score } of pairs
    .filter((pair) => pair.score >= MIN_LIKENESS)
    .sort((a, b) => b.score - a.score)) {
    if (column.field || taken.has(field)) continue;
    column.field = field;
    column.likeness = score;
    taken.add(field);
  }
  return taken.size;
}

function cellsOf({ phrases }: Line, columns: Column[]): Map<Scalar, Phrase[]> {
  const cells = new Map<Scalar, Phrase[]>();
  for (const phrase of phrases) {
    const { field } = columns.reduce((best, each) =>
      sharedWidth(each, phrase) > sharedWidth(best, phrase) ? each : best,
    );
    if (field) addTo(cells, field, phrase);
  }
  return cells;
}

function matchOf(field: Scalar, columns: Column[]): Match {
  const { likeness = 0 } = columns.find((column) => column.field === field)!;
  return { way: "column", likeness, doubted: columns.some((column) => !column.field) };
}

function readRow(cells: Map<Scalar, Phrase[]>, columns: Column[]): Readings {
  const row: Readings = new Map();
  for (const [field, phrases] of cells) {
    const reading = readValue(phrases, field);
    if (reading) row.set(field, { ...reading, ...matchOf(field, columns) });
  }
  return row;
}

function extendRow(row: Readings, cells: Map<Scalar, Phrase[]>, columns: Column[]): void {
  for (const [field, phrases] of cells) {
    const longer =
      field.type === "string" && readValue([...(row.get(field)?.phrases ?? []), ...phrases], field);
    if (longer) row.set(field, { ...longer, ...matchOf(field, columns) });
  }
}

/**
 * The rows of every table whose headings name at least half of the fields. A heading holds until
 * the next one, so a table may go on over pages. A line is a row if it fills most of the named
 * columns with values of the right type.
 */
export function readTables(lines: Line[], fields: Scalar[]): Found[] {
  const rows: Found[] = [];
  const least = Math.max(2, Math.ceil(fields.length / 2));
  let table: { columns: Column[]; named: number; headings: Line[] } | undefined;
  let lastOfRow: Line | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.phrases.length >= 2 && isWordy(line)) {
      const { columns, end } = headingsAt(lines, at);
      const named = columns.length >= least ? assignFields(columns, fields) : 0;
      if (named >= least) {
        table = { columns, named, headings: lines.slice(at, end) };
        lastOfRow = undefined;
        at = end - 1;
        continue;
      }
    }
    if (!table || line.phrases.some(({ text }) => TOTAL.test(text))) continue;
    const cells = cellsOf(line, table.columns);
    const row = readRow(cells, table.columns);
    const starts = row.size >= Math.max(2, 0.6 * table.named);
    if (starts) rows.push({ readings: row, lines: [...table.headings] });
    rows.at(-1)?.lines.push(line);
    const runsOn = !starts && lastOfRow && follows(lastOfRow, line, RUN_ON);
    if (runsOn) extendRow(rows.at(-1)!.readings, cells, table.columns);
    if (starts || runsOn) lastOfRow = line;
  }
  return rows;
}

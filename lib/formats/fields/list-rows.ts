// The fields that the lines of a sheet describe.
import { listed } from "../../display";
import {
  isPlainRepeat,
  likelyType,
  namesACode,
  saysOnce,
  saysRepeats,
  saysYes,
  typeOfWords,
  type Role,
} from "./list-words";
import {
  childrenIn,
  holdsFields,
  keyOfName,
  LINE_ITEMS,
  type FieldRow,
  type FieldType,
} from "./rows";

/** One line of the sheet, by what its columns are for. */
export type Line = Record<Exclude<Role, "answer">, string> & {
  /** The table that its whole tab is about. */
  tab?: string;
};

const BULLET = /^(?:[-–•*>↳]+|\d{1,3}[.)])\s+/;
const PER_LINE = /\s*\((?:per|each|for each|repeat|line[- ]item)[^)]*\)$/i;
const TABLE_AND_NAME = /^(.+?)(?:\[\d*]\.|\s*[:>/]\s*|\s+[-–—]\s+|\.(?=\S))(.+)$/;
const LINE_PREFIX = /^line[- _]items?[ _]+(?!\()(.+)$/i;

const tableName = (text: string) => {
  const name = text
    .replace(/\(.*\)|:$/g, "")
    .replace(/^(per|each|for each) /i, "")
    .trim();
  return isPlainRepeat(name) ? LINE_ITEMS : name;
};

/** `Line items: Amount`, `lines[].amount` and `Amount (per line)` each name a table as well. */
function splitName(written: string, tables: Set<string>): { name: string; table?: string } {
  if (PER_LINE.test(written)) return { name: written.replace(PER_LINE, ""), table: LINE_ITEMS };
  const [, outer = "", name = ""] = TABLE_AND_NAME.exec(written) ?? [];
  const isTable =
    written.includes("].") || tables.has(keyOfName(outer)) || /(line|item|row)s?$/i.test(outer);
  if (name && isTable) return { name, table: /^\w+s$/.test(outer) ? outer : tableName(outer) };
  const [, rest] = LINE_PREFIX.exec(written) ?? [];
  return rest ? { name: rest, table: LINE_ITEMS } : { name: written };
}

/** The table that a line's own cells put it in: none if they say "once", undefined if they are silent. */
function statedTable({ repeats, section, type }: Line): string | null | undefined {
  const named = section && !saysOnce(section) ? tableName(section) : undefined;
  if (saysYes(repeats)) return named ?? LINE_ITEMS;
  if (repeats) return saysOnce(repeats) ? null : tableName(repeats);
  if (saysRepeats(section)) return named;
  if (/\b(per|each) (line|row|item)|repeat/i.test(type)) return LINE_ITEMS;
  return section ? null : undefined;
}

function choicesOf({ choices, type }: Line): string[] {
  const text = choices || (/[:(](.*?)\)?$/.exec(type)?.[1] ?? "");
  const each = text.split(/[,;|\n]|\s\/\s|\sor\s/).flatMap((choice) => choice.trim() || []);
  return [...new Set(each.length > 1 ? each : text.split("/").flatMap((one) => one.trim() || []))];
}

function descriptionOf({ description, type, example }: Line): string {
  const [pattern] =
    /\b(?:dd?|mm?|yyyy)[-/. ](?:dd?|m{1,4})[-/. ](?:dd?|y{2,4})\b/i.exec(type) ?? [];
  const parts = [description, pattern && `Printed as ${pattern}`, example && `Example: ${example}`];
  const sentences = parts.filter(Boolean) as string[];
  const closed = (part: string, at: number) =>
    at === sentences.length - 1 || /[.!?]$/.test(part) ? part : `${part}.`;
  return sentences.map(closed).join(" ");
}

class RowMaker {
  readonly rows: FieldRow[] = [];
  readonly tables = new Set<string>();
  readonly doubts = { repeated: [] as string[], unknown: [] as string[], codes: [] as string[] };
  private readonly ids = new Set<string>();

  /** Returns its id. A table is made when it is first named. */
  table(name: string, description = ""): string {
    const key = keyOfName(name);
    const id = `table ${key}`;
    if (!this.tables.has(key))
      this.rows.push({ id, parent: "", name, key, type: "table", description });
    this.tables.add(key);
    return id;
  }

  field(line: Line, name: string, table: string | null | undefined): void {
    const parent = table && keyOfName(table) ? this.table(table) : "";
    const key = keyOfName(name);
    const id = `${parent} field ${key}`;
    if (this.ids.has(id)) return void this.doubts.repeated.push(name);
    this.ids.add(id);
    const type = this.typeOf(line, name);
    const choices = type === "choice" && { choices: choicesOf(line) };
    this.rows.push({ id, parent, name, key, type, description: descriptionOf(line), ...choices });
  }

  private typeOf(line: Line, name: string): FieldType {
    const stated = typeOfWords(line.type.replace(/[:(].*/, "")) ?? typeOfWords(line.type);
    const mayChoose =
      stated === "choice" || (line.choices && ["text", "table", undefined].includes(stated));
    if (mayChoose) return choicesOf(line).length > 1 ? "choice" : "text";
    if (line.type && !stated) this.doubts.unknown.push(name);
    if ((stated === "number" || stated === "integer") && namesACode(keyOfName(name))) {
      this.doubts.codes.push(name);
      return "text";
    }
    if (stated === "table") return "texts";
    return stated && stated !== "group" ? stated : likelyType(name, line.example);
  }
}

const some = (names: string[]) =>
  listed([
    ...names.slice(0, 4).map((name) => `“${name}”`),
    ...(names.length > 4 ? ["others"] : []),
  ]);

function notesOf({ repeated, unknown, codes }: RowMaker["doubts"]): string[] {
  return [
    repeated.length > 0 && `The sheet lists ${some(repeated)} twice, and the first is kept.`,
    unknown.length > 0 && `The type of ${some(unknown)} was not understood, so please check it.`,
    codes.length > 0 &&
      `${some(codes)} will be read as text, so that letters and leading zeros count.`,
  ].filter((note) => note !== false);
}

/** A line that heads those below it: with the name of their table, or null if they do not repeat. */
function headingOf(line: Line, name: string, next: Line | undefined, isBare: boolean) {
  const stated = typeOfWords(line.type);
  const isTable = stated === "table" && !line.choices && !!next?.name;
  // A bare "List" is one of plain values, unless its name or the next line says otherwise.
  const isPlainList =
    /^(list|array)$/i.test(line.type) && !saysRepeats(name) && !BULLET.test(next?.name ?? "");
  if (isTable && !isPlainList) return tableName(name);
  if (line.type || line.repeats || line.example) return stated === "group" ? null : undefined;
  if (
    /\b(lines|items|rows|table)\b[^a-z]*(\(.*\))?$|\(repeat|^line[- ]item fields/i.test(name) &&
    !/^(number|no|total|count)\b/i.test(name)
  )
    return next?.name ? tableName(name) : undefined;
  const isTitle = /:$|\b(fields|section)$|^(header|footer)$/i.test(name);
  const isGroupName = !isBare && /\b(details|information|info|totals|summary)$/i.test(name);
  return !line.description && (isTitle || isGroupName) ? null : undefined;
}

/** With notes on whatever was decided for the sheet's author. */
export function rowsOfLines(lines: Line[]): { rows: FieldRow[]; notes: string[] } {
  const maker = new RowMaker();
  const isBare = lines.every(({ type, description }) => !type && !description);
  const ticks = lines.some(({ repeats }) => saysYes(repeats));
  let heading: string | null = null;
  let isIndented = false;
  lines.forEach((line, at) => {
    const written = line.name.replace(BULLET, "").replace(/\s*\*$/, "");
    const next = lines[at + 1];
    if (!keyOfName(written)) {
      // An empty line ends a table, unless it only sets its heading apart.
      if (maker.rows.at(-1)?.type !== "table") heading = null;
      return;
    }
    const heads = headingOf(line, written, next, isBare);
    if (heads !== undefined) {
      if (heads) maker.table(heads, line.description);
      heading = heads;
      isIndented = !BULLET.test(line.name) && BULLET.test(next?.name ?? "");
      return;
    }
    if (isIndented && !BULLET.test(line.name)) heading = null;
    const { name, table } = splitName(written, maker.tables);
    const stated = statedTable(line);
    const isUnticked = ticks && stated === undefined;
    const implied = stated === null || isUnticked ? null : heading;
    const own = table ?? stated ?? line.tab ?? implied;
    maker.field(line, name, own === LINE_ITEMS ? (line.tab ?? heading ?? own) : own);
  });
  const childrenOf = childrenIn(maker.rows);
  const tableKeys = new Set(
    maker.rows.flatMap((row) => (childrenOf(row.id).length ? row.key : [])),
  );
  const isKept = (row: FieldRow) =>
    holdsFields(row) ? tableKeys.has(row.key) : !!row.parent || !tableKeys.has(row.key);
  return { rows: maker.rows.filter(isKept), notes: notesOf(maker.doubts) };
}

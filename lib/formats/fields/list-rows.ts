// The fields that the lines of a sheet describe.
import { groupBy } from "../../group-by";
import { isPlainRepeat, saysOnce, saysRepeats, saysYes, typeOfWords } from "./list-words";
import { RowMaker, type Line, type Outer, type Place } from "./row-maker";
import { keyOfName, LINE_ITEMS, type FieldRow } from "./rows";

const BULLET = /^(?:[-–•*>↳]+|\d{1,3}[.)])\s+/;
const PER_LINE = /\s*\((?:per|each|for each|repeat|line[- ]item)[^)]*\)$/i;
const TABLE_AND_NAME = /^(.+?)(?:\s*[:>/]\s*|\s+[-–—]\s+)(.+)$/;
const LINE_PREFIX = /^line[- _]items?[ _]+(?!\()(.+)$/i;

const tableName = (text: string) => {
  const name = text
    .replace(/\(.*\)|:$/g, "")
    .replace(/^(per|each|for each) /i, "")
    .trim();
  return isPlainRepeat(name) ? LINE_ITEMS : name;
};

/** `Line items: Amount` and `Amount (per line)` each name a table as well. */
function splitName(written: string, maker: RowMaker): { name: string; table?: string } {
  if (PER_LINE.test(written)) return { name: written.replace(PER_LINE, ""), table: LINE_ITEMS };
  const [, outer = "", name = ""] = TABLE_AND_NAME.exec(written) ?? [];
  const isTable = maker.hasTable(outer) || namesTable(outer);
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

const DOTTED = /^(?:[\p{L}\p{N}_ ]+[\p{L}\p{N}_](?:\[\d*\])?\.)+\p{L}[^.]+$/u;

const namesTable = (name: string) => /(line|item|row)s?$|]$/i.test(name);

const prefixOf = (name: string) => name.slice(0, name.lastIndexOf("."));

/** The dotted prefixes that have several fields, all of which repeat. */
function repeatedPrefixes(lines: Line[]): Set<string> {
  const byPrefix = groupBy(
    lines.filter(({ name }) => DOTTED.test(name)),
    ({ name }) => prefixOf(name),
  );
  const repeats = (group: Line[]) => group.length > 1 && group.every((line) => statedTable(line));
  return new Set([...byPrefix].flatMap(([prefix, group]) => (repeats(group) ? prefix : [])));
}

/** Each step of `terms.loan.amount` or `lines[].amount` is a group or a table. */
function dottedPlace(written: string, isTable: (prefix: string) => boolean): Place {
  const steps = written.split(".");
  const outers = steps.slice(0, -1).map((step, at): Outer => ({
    name: step.replace(/\[\d*]$/, ""),
    type: namesTable(step) || isTable(steps.slice(0, at + 1).join(".")) ? "table" : "group",
  }));
  return { name: steps.at(-1)!, outers };
}

const inTable = (name: string | null | undefined): Outer[] =>
  name ? [{ name, type: "table" }] : [];

/** A tick says only that a field repeats. A list does so by itself, and so does one field of a group. */
function placeIn(table: string | null, { name, outers }: Place, line: Line): Place {
  if (outers.some(({ type }) => type === "table") || !table) return { name, outers };
  const isList =
    ["table", "texts", "numbers"].includes(typeOfWords(line.type) ?? "") &&
    !/line|row/i.test(line.type);
  if (table === LINE_ITEMS && saysYes(line.repeats) && (outers.length || isList))
    return { name, outers, isList: true };
  return { name, outers: [...inTable(table), ...outers] };
}

/** Such as "Buyer", but not "Header" or "Line items". */
const groupOf = (line: Line) => (saysOnce(line.section) || statedTable(line) ? "" : line.section);

/** Sections become groups where they are all that tells two fields of one name apart. */
function needsGroups(lines: Line[]): boolean {
  const byName = groupBy(
    lines.filter((line) => line.name && !statedTable(line)),
    ({ name }) => keyOfName(name),
  );
  return [...byName.values()].some((alike) => new Set(alike.map(groupOf)).size > 1);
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

export function rowsOfLines(lines: Line[]): { rows: FieldRow[]; notes: string[] } {
  const maker = new RowMaker();
  const isBare = lines.every(({ type, description }) => !type && !description);
  const ticks = lines.some(({ repeats }) => saysYes(repeats));
  let heading: string | null = null;
  let isIndented = false;
  let isUnderHeading = false;
  const isGrouped = needsGroups(lines);
  const repeated = repeatedPrefixes(lines);
  const isTable = (prefix: string) => repeated.has(prefix) || maker.hasTable(prefix);
  lines.forEach((line, at) => {
    const written = line.name.replace(BULLET, "").replace(/\s*\*$/, "");
    const next = lines[at + 1];
    if (!keyOfName(written)) {
      // An empty line ends a table, unless it only sets its heading apart.
      if (!isUnderHeading) heading = null;
      return;
    }
    const heads = headingOf(line, written, next, isBare);
    isUnderHeading = heads !== undefined;
    if (heads !== undefined) {
      if (heads) maker.enter([{ name: heads, type: "table", description: line.description }]);
      heading = heads;
      isIndented = !BULLET.test(line.name) && BULLET.test(next?.name ?? "");
      return;
    }
    if (isIndented && !BULLET.test(line.name)) heading = null;
    const { name, table } = splitName(written, maker);
    const stated = statedTable(line);
    const isUnticked = ticks && stated === undefined;
    const implied = stated === null || isUnticked ? null : heading;
    const own = table ?? stated ?? line.tab ?? implied;
    const outers: Outer[] =
      isGrouped && groupOf(line) ? [{ name: groupOf(line), type: "group" }] : [];
    const place = DOTTED.test(name) ? dottedPlace(name, isTable) : { name, outers };
    maker.add(line, placeIn(own === LINE_ITEMS ? (line.tab ?? heading ?? own) : own, place, line));
  });
  const section = isGrouped ? undefined : lines.map(groupOf).find(Boolean);
  const sectionNote = `Sections such as “${section}” were not made into groups, since every name is clear without them.`;
  return { rows: maker.rows, notes: [...maker.notes, ...(section ? [sectionNote] : [])] };
}

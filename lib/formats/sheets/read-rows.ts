// One document's rows, on one tab or several, become its value.
import { distance } from "fastest-levenshtein";
import { UserError } from "../../errors";
import { setKey } from "../../json/path";
import { isObject, own, sameJson, type Json } from "../../json/value";
import { isBlank, readNumber, type Branch, type Sign } from "../../scoring";
import { readBeside } from "../predictions/answer/beside";
import { build, type Column } from "./build";
import type { Notation } from "./cells";
import { fieldOf, fieldsWithoutColumn, plainName } from "./columns";
import {
  headingReader,
  isNameHeading,
  recordKeyOf,
  withoutOutranked,
  type Naming,
} from "./headings";
import { notationSaidBy } from "./notation";
import type { Row, SheetReading } from "./types";

/** A document's share of one table. */
export interface Share {
  header: Row;
  rows: Row[];
  /** The column that names the document, or -1. */
  nameAt: number;
  notations: Notation[];
}

function columnsOf({ header, nameAt, notations }: Share, root: Branch[], naming: Naming) {
  const read = headingReader(root, naming, header.cells);
  const found = header.cells.flatMap((heading, at) => {
    const target = read(heading);
    // Documents may be named by one of their own fields, such as an invoice's number.
    const isOnlyName = isNameHeading(heading, naming) || header.cells.lastIndexOf(heading) > at;
    if (!target || (at === nameAt && (isOnlyName || target.isGuessed))) return [];
    return { ...target, at, heading, notation: notations[at]! };
  });
  return withoutOutranked(found);
}

/** The filled columns that are neither a field nor the document's name, with their first value. */
function otherColumns({ header, rows, nameAt }: Share, columns: Column[]): [string, string][] {
  const used = new Set([nameAt, ...columns.map(({ at }) => at)]);
  return header.cells.flatMap((heading, at) => {
    if (used.has(at) || (at < nameAt && !heading)) return [];
    const row = rows.find(({ cells }) => cells[at]);
    const stored = row?.stored?.[at];
    return row ? [[heading, typeof stored === "number" ? String(stored) : row.cells[at]!]] : [];
  });
}

/** A cost or a time as a spreadsheet shows it, such as 0,02 or $1,200.50. No other currency is read. */
function plainAmount(text: string): string {
  const amount = /^[\d\s.,$]+$/.test(text) ? readNumber(text) : undefined;
  return typeof amount === "number" ? String(amount) : text;
}

/** A column of notes is harmless, but a slip in a heading would leave a field unscored. */
function refuseMisspelt(headings: string[], fields: string[], { where }: Row): void {
  const spelling = (name: string) => plainName(name.replaceAll("[]", ""));
  for (const heading of headings) {
    const slips = Math.min(2, Math.floor(heading.length / 4));
    const meant = fields.find((field) => distance(spelling(field), spelling(heading)) <= slips);
    if (meant === undefined) continue;
    throw new UserError(
      "bad_input",
      `${where}: the schema has no field "${heading}", and its field "${meant}" has no column. Rename the column or remove it.`,
    );
  }
}

/** One tab may hold a document's own fields, and another its line items. */
function joined(
  first: Json | undefined,
  second: Json | undefined,
  where: string,
): Json | undefined {
  if (isBlank(first) || sameJson(first, second)) return second ?? first;
  if (isBlank(second)) return first;
  if (!isObject(first) || !isObject(second))
    throw new UserError("bad_input", `${where} give one field two values. Keep one.`);
  const both = { ...first };
  for (const key in second) setKey(both, key, joined(own(first, key), second[key], where) ?? null);
  return both;
}

function signsOf({ steps, notation, branches, at }: Column, rows: Row[]): Sign[] {
  const example = rows.find(({ cells }) => cells[at])?.cells[at];
  const said = notationSaidBy(branches);
  return (["dateOrder", "decimalMark"] as const).flatMap((topic) => {
    const value = notation[topic];
    if (!example || !value || value === "." || said[topic]) return [];
    return { field: fieldOf(steps), topic, shown: { [value]: { count: 1, example } } };
  });
}

/** Ground truth that is not of its field's type is refused. An answer's stays text, and is listed. */
export function readShares(shares: Share[], root: Branch[], naming: Naming): SheetReading {
  const isTruth = naming.side === "truth";
  const faults: string[] = [];
  const onFault = isTruth ? undefined : (message: string) => void faults.push(message);
  const tables = shares.map((share) => ({ share, columns: columnsOf(share, root, naming) }));
  const columns = tables.flatMap((table) => table.columns);
  const others = tables.flatMap(({ share, columns }) => otherColumns(share, columns));
  const isUsage = (heading: string) => !isTruth && recordKeyOf(heading) !== undefined;
  const passedOver = others.map(([heading]) => heading).filter((heading) => !isUsage(heading));
  const without = fieldsWithoutColumn(
    root,
    columns.map(({ steps }) => steps),
  );
  if (isTruth) refuseMisspelt(passedOver, without, shares[0]!.header);

  const where = shares.map(({ rows }) => rows[0]!.where).join(" and ");
  let output: Json | undefined;
  for (const { share, columns } of tables.filter((table) => table.columns.length)) {
    const lenient = columns.map((column) => ({
      ...column,
      onFault,
      notation: { ...column.notation, leavesAmbiguous: !isTruth },
    }));
    output = joined(output, build(share.rows, lenient), where);
  }
  const usage = others.flatMap(([heading, text]) =>
    isUsage(heading) ? [[recordKeyOf(heading)!, plainAmount(text)]] : [],
  );
  const { cost_usd, estimated_cost_usd, latency_ms, pages, error } = readBeside(
    Object.fromEntries(usage),
  );
  return {
    cost_usd,
    estimated_cost_usd,
    latency_ms,
    pages,
    error,
    output: output ?? {},
    problem: faults[0] && `${faults[0]} It is scored as it is written.`,
    passedOver,
    guessedColumns: tables
      .flatMap(({ share, columns }) =>
        columns.filter(
          ({ isGuessed, at }) => isGuessed && share.rows.some(({ cells }) => cells[at]),
        ),
      )
      .map(({ heading, steps }) => `${heading} → ${fieldOf(steps)}`),
    fieldsWithoutColumn: without,
    signs: tables.flatMap(({ share, columns }) =>
      columns.flatMap((each) => signsOf(each, share.rows)),
    ),
  };
}

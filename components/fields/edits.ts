// What can be done to a table of fields. Each gives new rows.
import {
  holdsFields,
  keyOfName,
  LINE_ITEMS,
  type FieldRow,
  type FieldType,
} from "@/lib/formats/fields/rows";
import { linesOf, usualRule, type RuledRow } from "@/lib/gold/rules/ruled-rows";

export interface EditedRow extends RuledRow {
  /** Its rule was edited, and so is sent. */
  isRuled?: boolean;
}

const TEXTS: FieldType[] = ["text", "date", "choice"];

const newId = () => `new ${Math.random().toString(36).slice(2)}`;

export function blankRow(parent: string, name = "", type: FieldType = "text"): EditedRow {
  return {
    id: newId(),
    parent,
    name,
    key: keyOfName(name),
    type,
    description: "",
    rule: usualRule(type),
  };
}

export const patched = (rows: EditedRow[], id: string, patch: Partial<EditedRow>) =>
  rows.map((row) => (row.id === id ? { ...row, ...patch } : row));

/** Rows whose parent has gone go too. */
const attached = (rows: EditedRow[]) => linesOf(rows).map(({ row }) => row);

export const removed = (rows: EditedRow[], id: string) =>
  attached(rows.filter((row) => row.id !== id));

function withType(row: EditedRow, type: FieldType): EditedRow {
  if (type === row.type || (TEXTS.includes(type) && TEXTS.includes(row.type)))
    return { ...row, type };
  const usual = usualRule(type);
  const { critical = false, match } = row.rule ?? {};
  return {
    ...row,
    type,
    rule: usual && { ...usual, critical, ...(match === "skip" && { match }) },
  };
}

/** The fields of line items that become a plain field move up beside it. */
export function retyped(rows: EditedRow[], id: string, type: FieldType): EditedRow[] {
  const row = rows.find((each) => each.id === id)!;
  const now = patched(rows, id, withType(row, type));
  if (holdsFields({ type })) return attached(holdsFields(row) ? now : [...now, blankRow(id)]);
  const movesUp = (each: EditedRow) => each.parent === id && !each.isInner;
  return attached(now.map((each) => (movesUp(each) ? { ...each, parent: row.parent } : each)));
}

/** A table that it leaves empty goes. */
export function moved(rows: EditedRow[], id: string, parent: string): EditedRow[] {
  const row = rows.find((each) => each.id === id)!;
  const others = rows.filter((each) => each !== row);
  const isLeftEmpty = (each: EditedRow) =>
    each.id === row.parent &&
    each.id !== parent &&
    !others.some((other) => other.parent === each.id);
  return attached([...others.filter((each) => !isLeftEmpty(each)), { ...row, parent }]);
}

/** Into the line items beside it, which are made if there are none, or out of those that it is in. */
export function repeated(rows: EditedRow[], id: string, repeats: boolean): EditedRow[] {
  const { parent } = rows.find((each) => each.id === id)!;
  if (!repeats) return moved(rows, id, rows.find((each) => each.id === parent)!.parent);
  const present = rows.find((each) => each.parent === parent && each.type === "table");
  const table = present ?? blankRow(parent, LINE_ITEMS, "table");
  return moved(present ? rows : [...rows, table], id, table.id);
}

/** Rows in which nothing was typed are no fields. */
export function withoutBlanks(rows: EditedRow[]): EditedRow[] {
  const isBlank = (row: EditedRow) =>
    row.id.startsWith("new") && !row.name && !row.description && !holdsFields(row);
  return rows.filter((row) => !isBlank(row));
}

/** A field that the table has already keeps its place and its rule, and takes the rest from the file. */
export function merged(present: EditedRow[], brought: FieldRow[]): EditedRow[] {
  let rows = withoutBlanks(present);
  const ids = new Map([["", ""]]);
  for (const { id, parent: from, ...field } of brought) {
    const parent = ids.get(from)!;
    const same = rows.find((row) => row.parent === parent && row.key === field.key);
    const row = same ?? { ...blankRow(parent, "", field.type), ...field };
    const description = field.description || row.description;
    const isKept =
      field.type === "other" || (holdsFields(row) !== holdsFields(field) && !holdsFields(field));
    const typed = isKept ? row : { ...withType(row, field.type), choices: field.choices };
    rows = same
      ? patched(rows, row.id, { ...typed, description })
      : [...rows, { ...row, ...(row.type === "other" && withType(row, "texts")) }];
    ids.set(id, row.id);
  }
  return attached(rows);
}

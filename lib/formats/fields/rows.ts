// A schema as a table of fields, which people who know no JSON can edit. The browser loads this too.
import { groupBy } from "../../group-by";
import { childField } from "../../json/path";

export const FIELD_TYPES = {
  text: "Text",
  number: "Number",
  integer: "Whole number",
  date: "Date",
  boolean: "Yes or no",
  choice: "One of a list",
  texts: "Several texts",
  numbers: "Several numbers",
  table: "Line items",
  group: "Group of fields",
  /** Such as a dictionary, or a choice of shapes. Its schema is kept as it is. */
  other: "As in the JSON Schema",
} as const;

export type FieldType = keyof typeof FIELD_TYPES;

export const LINE_ITEMS = "Line items";

export const MAX_ROWS = 5000;

export interface FieldRow {
  /** It stays the same through an edit, which is how a renamed field is told from a new one. */
  id: string;
  /** The id of the line items or the group that it belongs to. Empty at the top. */
  parent: string;
  /** As people write it, such as "Invoice #". */
  name: string;
  /** As outputs have it, such as `invoice_number`. */
  key: string;
  type: FieldType;
  description: string;
  choices?: string[];
}

export const holdsFields = ({ type }: Pick<FieldRow, "type">) =>
  type === "table" || type === "group";

const SIGNS: Record<string, string> = { "#": " number ", "№": " number ", "%": " percent " };

/** `invoiceNumber` and `PO_ID` are keys already. "Payer" and "P.O. #" become `payer` and `po_number`. */
export function keyOfName(name: string): string {
  const trimmed = name.normalize("NFC").trim();
  const isWord = /^\p{Lu}\p{Ll}*$/u.test(trimmed);
  if (!isWord && /^[\p{L}\p{M}\p{N}_]+$/u.test(trimmed)) return trimmed;
  const spelt = trimmed
    .replace(/[#№%]/g, (sign) => SIGNS[sign]!)
    .replace(/['’]|(?<=(?<!\p{L})\p{L})\.(?=\p{L}(?!\p{L}))/gu, "");
  return (spelt.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("_");
}

/** By the id of each parent. */
export function childrenIn<Row extends FieldRow>(rows: Row[]): (id: string) => Row[] {
  const byParent = groupBy(rows, ({ parent }) => parent);
  return (id) => byParent.get(id) ?? [];
}

/** Each row below its parent, with its depth and the name that the scorer gives its values. */
export function outline<Row extends FieldRow>(rows: Row[]) {
  const childrenOf = childrenIn(rows);
  const lines: { row: Row; depth: number; field: string }[] = [];
  function visit(parent: string, outer: string, depth: number) {
    for (const row of childrenOf(parent)) {
      const isList = ["table", "texts", "numbers"].includes(row.type);
      const field = childField(outer, row.key) + (isList ? "[]" : "");
      lines.push({ row, depth, field });
      if (holdsFields(row)) visit(row.id, field, depth + 1);
    }
  }
  visit("", "", 0);
  return lines;
}

/** What keeps each row from being saved, by its id. */
export function faultsOf(rows: FieldRow[]): Map<string, string> {
  const childrenOf = childrenIn(rows);
  const faults = new Map<string, string>();
  const taken = new Set<string>();
  for (const row of rows) {
    const place = JSON.stringify([row.parent, row.key]);
    if (!row.key) faults.set(row.id, "A field needs a name with a letter or a digit in it.");
    else if (taken.has(place)) faults.set(row.id, `Two fields are called “${row.name}”.`);
    else if (holdsFields(row) && !childrenOf(row.id).length)
      faults.set(row.id, `“${row.name}” has no field in it.`);
    else if (row.type === "choice" && !row.choices?.length)
      faults.set(row.id, `“${row.name}” needs the values that it can have.`);
    taken.add(place);
  }
  return faults;
}

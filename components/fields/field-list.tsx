import { Plus } from "lucide-react";
import { useState } from "react";
import { LINE_ITEMS } from "@/lib/formats/fields/rows";
import { blankRow, type EditedRow } from "./edits";
import { COLUMNS, FieldRow } from "./field-row";

interface Props {
  rows: EditedRow[];
  /** Those to show, each below its parent. */
  lines: { row: EditedRow; depth: number }[];
  faults: Map<string, string>;
  disabled: boolean;
  onChange(rows: EditedRow[]): void;
  onPaste(text: string): void;
}

export function FieldList({ rows, lines, faults, disabled, onChange, onPaste }: Props) {
  const [fresh, setFresh] = useState<string>();

  function add(...added: EditedRow[]) {
    const { id, parent } = added.at(-1)!;
    // A plain field goes above the line items that end the table.
    const last = rows.findLastIndex((row) => !row.parent && row.type !== "table");
    const at = parent || added.length > 1 ? rows.length : last + 1;
    setFresh(id);
    onChange([...rows.slice(0, at), ...added, ...rows.slice(at)]);
  }

  function addTable() {
    const isFirst = !rows.some(({ name }) => name === LINE_ITEMS);
    const table = blankRow("", isFirst ? LINE_ITEMS : "", "table");
    add(table, blankRow(table.id));
  }

  return (
    <fieldset disabled={disabled} className="min-w-0 space-y-3">
      {lines.length > 0 && (
        <div>
          <div
            aria-hidden
            className={`${COLUMNS} items-end border-b border-rule pb-2 text-xs font-semibold text-soft max-md:hidden`}
          >
            <span>Name</span>
            <span>Type</span>
            <span>Description, which the systems are given</span>
            <span className="text-center">Repeats as line items</span>
          </div>
          <ul aria-label="Fields">
            {lines.map(({ row, depth }) => (
              <FieldRow
                key={row.id}
                isFresh={row.id === fresh}
                fault={faults.get(row.id)}
                onAdd={add}
                {...{ row, depth, rows, onChange, onPaste }}
              />
            ))}
          </ul>
        </div>
      )}
      <div className="flex flex-wrap gap-2 in-disabled:hidden">
        <button type="button" className="button" onClick={() => add(blankRow(""))}>
          <Plus aria-hidden className="size-4" /> Add a field
        </button>
        <button type="button" className="button" onClick={addTable}>
          <Plus aria-hidden className="size-4" /> Add line items
        </button>
      </div>
    </fieldset>
  );
}

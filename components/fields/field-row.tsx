import { ChevronDown, Plus, X } from "lucide-react";
import { useState, type ClipboardEvent } from "react";
import { Field, type Option, Options, Select } from "@/components/ui/field";
import { FIELD_TYPES, holdsFields, keyOfName, type FieldType } from "@/lib/formats/fields/rows";
import { blankRow, moved, patched, removed, repeated, retyped, type EditedRow } from "./edits";

export const COLUMNS =
  "grid grid-cols-2 items-start gap-x-2 gap-y-1.5 md:grid-cols-[minmax(0,3fr)_11rem_minmax(0,4fr)_5.5rem_4.25rem]";

const MAX_INDENT = 4;

interface Props {
  row: EditedRow;
  depth: number;
  rows: EditedRow[];
  /** It was just added, and takes the focus. */
  isFresh: boolean;
  fault: string | undefined;
  onChange(rows: EditedRow[]): void;
  onAdd(row: EditedRow): void;
  /** Several lines were pasted into its name, as from a spreadsheet. */
  onPaste(text: string): void;
}

function More({ row, rows, onChange }: Pick<Props, "row" | "rows" | "onChange">) {
  const isBelow = (each: EditedRow | undefined): boolean =>
    !!each && (each === row || isBelow(rows.find(({ id }) => id === each.parent)));
  const parents = rows
    .filter((each) => holdsFields(each) && !isBelow(each))
    .map(({ id, name }): Option => [id, name]);
  return (
    <div className="col-span-full grid gap-3 pb-1 sm:grid-cols-2">
      <Field
        label="Name in the systems’ outputs"
        hint="If it changes, the ground truth and the answers so far follow it."
        value={row.key}
        spellCheck={false}
        onText={(text) => onChange(patched(rows, row.id, { key: text }))}
      />
      <Select
        label="Belongs to"
        value={row.parent}
        onChange={({ target }) => onChange(moved(rows, row.id, target.value))}
        options={[["", "The whole document"], ...parents]}
      />
    </div>
  );
}

export function FieldRow({ row, depth, rows, isFresh, fault, onChange, onAdd, onPaste }: Props) {
  const { id, name, type, description, choices = [] } = row;
  const [isOpen, setOpen] = useState(false);
  const edit = (patch: Partial<EditedRow>) => onChange(patched(rows, id, patch));
  const called = name || "the new field";
  const isRepeated = rows.find((each) => each.id === row.parent)?.type === "table";
  const isParent = holdsFields(row);
  const types = Object.entries(FIELD_TYPES).filter(([each]) => each !== "other" || each === type);

  function paste(event: ClipboardEvent) {
    const text = event.clipboardData.getData("text/plain").trim();
    if (!text.includes("\n")) return;
    event.preventDefault();
    onPaste(text);
  }

  return (
    <li
      className={`${COLUMNS} border-t border-rule/60 py-2 first:border-0 ${isParent ? "-mx-2 bg-wash px-2" : ""} ${depth ? "max-md:border-l-2 max-md:border-l-rule max-md:pl-2" : ""}`}
    >
      <div className="flex">
        {Array.from({ length: Math.min(depth, MAX_INDENT) }, (_, at) => (
          <span key={at} className="-my-2 mr-2.5 ml-2 border-l-2 border-rule max-md:hidden" />
        ))}
        <input
          aria-label={name ? `Name of ${name}` : "Name of the new field"}
          aria-invalid={!!fault}
          autoFocus={isFresh}
          placeholder={isParent ? "Line items" : isRepeated ? "Quantity" : "Invoice number"}
          maxLength={200}
          value={name}
          onChange={({ target }) => edit({ name: target.value, key: keyOfName(target.value) })}
          onKeyDown={({ key }) => key === "Enter" && onAdd(blankRow(isParent ? id : row.parent))}
          onPaste={paste}
          className={`input w-full min-w-0 self-start ${isParent ? "font-semibold" : "font-medium"}`}
        />
      </div>
      <select
        aria-label={`Type of ${called}`}
        value={type}
        onChange={({ target }) => onChange(retyped(rows, id, target.value as FieldType))}
        className="input w-full"
      >
        <Options options={types} />
      </select>
      <div className="space-y-1.5 max-md:col-span-full">
        <textarea
          aria-label={`Description of ${called}`}
          placeholder={isParent ? "What one of them is" : "What it is, or where it is printed"}
          rows={1}
          value={description}
          onChange={({ target }) => edit({ description: target.value })}
          className="input block field-sizing-content max-h-24 w-full resize-none focus:max-h-none"
        />
        {type === "choice" && (
          <textarea
            aria-label={`Values of ${called}, one a line`}
            placeholder="Its values, one a line"
            rows={2}
            value={choices.join("\n")}
            onChange={({ target }) => edit({ choices: target.value.split("\n") })}
            className="input block field-sizing-content max-h-24 min-h-14 w-full resize-none"
          />
        )}
      </div>
      {isParent ? (
        <button
          type="button"
          aria-label={`Add a field to ${called}`}
          onClick={() => onAdd(blankRow(id))}
          className="link flex min-h-9 items-center gap-1 md:justify-center"
        >
          <Plus aria-hidden className="size-4" /> Field
        </button>
      ) : (
        <label className="flex min-h-9 items-center gap-2 text-[13px] whitespace-nowrap md:justify-center">
          <input
            type="checkbox"
            aria-label={`${called} repeats as line items`}
            checked={isRepeated}
            onChange={({ target }) => onChange(repeated(rows, id, target.checked))}
          />
          <span className="md:hidden">Repeats as line items</span>
        </label>
      )}
      <div className="flex min-h-9 items-center justify-end text-soft">
        <button
          type="button"
          aria-label={`More about ${called}`}
          title="More"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="rounded-md p-2 hover:bg-rule"
        >
          <ChevronDown aria-hidden className={`size-4 ${isOpen ? "rotate-180" : ""}`} />
        </button>
        <button
          type="button"
          aria-label={`Remove ${called}`}
          title="Remove"
          onClick={() => onChange(removed(rows, id))}
          className="rounded-md p-2 hover:bg-rule hover:text-bad"
        >
          <X aria-hidden className="size-4" />
        </button>
      </div>
      {fault && <p className="col-span-full text-[13px] text-bad">{fault}</p>}
      {isOpen && <More {...{ row, rows, onChange }} />}
    </li>
  );
}

import { useRef } from "react";
import type { Corrections } from "@/components/truth/use-corrections";
import { Link } from "@/components/ui/link";
import { withQuery } from "@/components/ui/url";
import { pathKey, type Segment } from "@/lib/json/path";
import type { CellRow, TableRow } from "@/lib/leaderboard/cells/schemas";

/** A value as one would type it. Nothing if it came cut short. */
function typable(json = "null"): string | undefined {
  if (json.endsWith("…")) return undefined;
  return json.startsWith('"') ? (JSON.parse(json) as string) : json === "null" ? "" : json;
}

interface Props {
  corrections: Corrections;
  row: TableRow;
  segments: Segment[];
  /** Null where the place holds no cell, and undefined while it loads. */
  cell: CellRow | null | undefined;
  onDone(): void;
}

/** Types over the expected value at the cursor. Nothing is saved until its plan is accepted. */
export function CorrectCell({ corrections, row, segments, cell, onDone }: Props) {
  const { slug, document, typed, change, isOvertaken, isRemoved, toggleRemoved } = corrections;
  // What Escape goes back to.
  const before = useRef<string>(undefined);
  const key = pathKey(segments);
  const stored = typable(cell?.gold?.text);
  const elsewhere = (what: string) => (
    <p className="text-soft">
      <Link href={withQuery(`/benchmarks/${slug}/truth/values`, { id: document })}>{what}</Link>
    </p>
  );
  if (isOvertaken) return elsewhere("This document has changed since you typed into it.");
  if (row.unpaired === "invented") return elsewhere("Add a row to the ground truth");
  // A field of one line would lose the value's line breaks.
  const Input = stored?.includes("\n") ? "textarea" : "input";
  if (stored === undefined) return elsewhere("Correct this long value");

  function type(text: string) {
    const others = Object.entries(typed).filter(([each]) => each !== key);
    change({ typed: Object.fromEntries(text === stored ? others : [...others, [key, text]]) });
  }
  const wrong = cell?.answers.find(({ predicted, kind }) => predicted && kind);
  const given = wrong && typable(wrong.predicted!.text);
  const isRecord = row.segments.length < segments.length;
  return (
    <div className="flex flex-wrap items-center gap-1.5 text-xs">
      <label className="flex grow basis-52 items-center gap-1.5 font-medium whitespace-nowrap">
        Correct it to
        <Input
          data-correction
          value={typed[key] ?? (cell === undefined ? "" : stored)}
          readOnly={cell === undefined || isRemoved(segments)}
          onChange={({ target }) => type(target.value)}
          onFocus={() => (before.current = typed[key])}
          onKeyDown={({ key: pressed }) => {
            if (pressed === "Escape" && cell !== undefined) type(before.current ?? stored);
            if (pressed === "Escape" || (pressed === "Enter" && Input === "input")) onDone();
          }}
          className="input min-h-7 w-0 grow py-0 text-[13px] font-normal"
        />
      </label>
      {given !== undefined && (
        <button
          type="button"
          className="button button-small"
          title={given}
          onClick={() => type(given)}
        >
          Take the given value
        </button>
      )}
      {isRecord && (
        <button
          type="button"
          className="button button-small"
          onClick={() => toggleRemoved(row.segments)}
        >
          {isRemoved(row.segments) ? "Keep the row" : "Remove the row"}
        </button>
      )}
    </div>
  );
}

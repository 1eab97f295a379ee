"use client";

import { useMemo, useState, type ReactNode } from "react";
import { FileView, type ViewedFile } from "@/components/cells/file-view";
import { patternsForValue } from "@/components/cells/text-search";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { formatPath, type Segment } from "@/lib/json/path";
import type { ValueRow } from "@/lib/own-benchmarks/tasks/gold-values";
import { correctValues } from "./actions";

interface Props {
  file: ViewedFile;
  rows: ValueRow[];
  stamp: string;
  /** Search and paging, which keep what has been typed. */
  children: ReactNode;
}

const keyOf = (segments: Segment[]) => JSON.stringify(segments);
const EMPTY = { typed: {}, removed: [], added: {} };

interface Changes {
  typed: Record<string, string>;
  removed: string[];
  /** How many new records each list has. */
  added: Record<string, number>;
}

/** A document's ground truth, to be typed or corrected beside its pages. */
export function ValuesForm({ file, rows, stamp, children }: Props) {
  const [{ typed, removed, added }, setChanges] = useState<Changes>(EMPTY);
  const [page, setPage] = useState(1);
  const [focused, setFocused] = useState("");
  const change = (part: Partial<Changes>) => setChanges({ typed, removed, added, ...part });
  const isRemoved = (segments: Segment[]) =>
    segments.some((_, at) => removed.includes(keyOf(segments.slice(0, at + 1))));
  const sought = useMemo(() => {
    const patterns = focused ? patternsForValue(JSON.stringify(focused)) : [];
    return patterns.length
      ? [{ kind: "found-expected" as const, label: "The value", patterns }]
      : [];
  }, [focused]);

  async function save(form: FormData): Promise<ActionResult> {
    const values = Object.entries(typed)
      .map(([key, text]) => ({ segments: JSON.parse(key) as Segment[], text }))
      .filter(({ segments }) => !isRemoved(segments));
    const gone = removed.map((key) => JSON.parse(key) as Segment[]);
    form.set("json", JSON.stringify({ document: file.document, stamp, values, removed: gone }));
    const result = await correctValues(form);
    if (!result.error) setChanges(EMPTY);
    return result;
  }

  function input(segments: Segment[], saved = "", isUnchecked = false) {
    const key = keyOf(segments);
    return (
      <label key={key} className="grid items-center gap-x-3 sm:grid-cols-[2fr_3fr]">
        <code className="text-xs wrap-anywhere">{formatPath(segments)}</code>
        <input
          value={typed[key] ?? saved}
          title={isUnchecked ? "Drafted, and not checked by anyone" : undefined}
          className={`input min-h-8 py-1 ${key in typed ? "border-accent bg-accent/5" : isUnchecked ? "border-dashed" : ""}`}
          onFocus={({ target }) => setFocused(target.value)}
          onChange={({ target }) => change({ typed: { ...typed, [key]: target.value } })}
        />
      </label>
    );
  }

  function line(row: ValueRow) {
    const key = keyOf(row.segments);
    if (row.kind === "record" && !isRemoved(row.segments.slice(0, -1)))
      return (
        <p
          key={`record ${key}`}
          className="flex items-center justify-between gap-2 border-t border-rule pt-2 text-xs"
        >
          <b className={removed.includes(key) ? "line-through" : ""}>{row.path}</b>
          <button
            type="button"
            className="link py-1"
            aria-label={`${removed.includes(key) ? "Keep" : "Remove"} ${row.path}`}
            onClick={() =>
              change({
                removed: removed.includes(key)
                  ? removed.filter((each) => each !== key)
                  : [...removed, key],
              })
            }
          >
            {removed.includes(key) ? "Keep it" : "Remove"}
          </button>
        </p>
      );
    if (row.kind === "record" || isRemoved(row.segments)) return null;
    if (row.kind === "value") return input(row.segments, row.text, row.isUnchecked);
    const fresh = Array.from({ length: added[key] ?? 0 }, (_, at) => [
      ...row.segments,
      row.length + at,
    ]);
    return (
      <div key={`list ${key}`} className="space-y-1.5 border-y border-rule py-2">
        {fresh.flatMap((record) => row.fields.map((field) => input([...record, ...field])))}
        <button
          type="button"
          className="link py-1 text-xs"
          onClick={() => change({ added: { ...added, [key]: fresh.length + 1 } })}
        >
          Add to {row.path || "the list"}
        </button>
      </div>
    );
  }

  return (
    <div className="grid items-start gap-4 lg:grid-cols-[5fr_6fr]">
      <section aria-label="Values" className="card space-y-3">
        {children}
        {rows.some((row) => row.kind === "value" && row.isUnchecked) && (
          <p className="aside">A dashed border marks a drafted value that nobody has checked.</p>
        )}
        <ActionForm primary action={save} fields={{ slug: file.slug }} submit="Save the changes">
          <div className="-m-1 mb-3 max-h-[65vh] space-y-1.5 overflow-y-auto p-1">
            {rows.map(line)}
            {!rows.length && <p className="text-soft">No field or value matches.</p>}
          </div>
        </ActionForm>
      </section>
      <section aria-label="The document" className="card">
        <FileView
          {...file}
          page={page}
          onPage={setPage}
          boxes={[]}
          values={sought}
          onFound={setPage}
        />
      </section>
    </div>
  );
}

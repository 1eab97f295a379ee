"use client";

import { useEffect, useMemo, useState, type ReactNode } from "react";
import { FileView, type ViewedFile } from "@/components/cells/file-view";
import { patternsForValue } from "@/components/cells/text-search";
import { Notice } from "@/components/ui/notice";
import { formatPath, type Segment } from "@/lib/json/path";
import type { ValueRow } from "@/lib/truth/tasks/values";
import { UnsavedCorrections } from "./unsaved-corrections";
import { keyOf, useCorrections } from "./use-corrections";

interface Props {
  file: ViewedFile;
  rows: ValueRow[];
  /** Of the document as it is shown. */
  contentKey: string;
  /** The plan of what was last sent, if the address names one. */
  plan: ReactNode;
  /** The id of a change that has just been applied. */
  saved: string;
  /** Search and paging, which keep what has been typed. */
  children: ReactNode;
}

/** A document's ground truth, to be typed or corrected beside its pages. */
export function ValuesForm({ file, rows, contentKey, plan, saved, children }: Props) {
  const corrections = useCorrections(file.slug, file.document, contentKey);
  const { kept, keep, typed, removed, added, change, size: typedCount } = corrections;
  const { isOvertaken, isRemoved, toggleRemoved } = corrections;
  const isSaved = !!saved && saved === kept.planned;
  useEffect(() => {
    if (isSaved) keep(undefined);
  });
  const [page, setPage] = useState(1);
  const [focused, setFocused] = useState("");
  const sought = useMemo(() => {
    const patterns = focused ? patternsForValue(JSON.stringify(focused)) : [];
    return patterns.length
      ? [{ kind: "found-expected" as const, label: "The value", patterns }]
      : [];
  }, [focused]);

  const showsPlan = !!plan && (!!kept.planned || !typedCount);

  function input(segments: Segment[], stored = "", isUnchecked = false) {
    const key = keyOf(segments);
    return (
      <label key={key} className="grid items-center gap-x-3 sm:grid-cols-[2fr_3fr]">
        <code className="text-xs wrap-anywhere">{formatPath(segments)}</code>
        <input
          value={typed[key] ?? stored}
          disabled={isOvertaken}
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
            onClick={() => toggleRemoved(row.segments)}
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
        {isOvertaken && (
          <Notice tone="warn">
            This document has changed since you typed into it. Your corrections are kept, and the
            plan shows where they now fall.
          </Notice>
        )}
        <div className="-m-1 max-h-[60vh] space-y-1.5 overflow-y-auto p-1">
          {rows.map(line)}
          {!rows.length && <p className="text-soft">No field or value matches.</p>}
        </div>
        {saved && !typedCount && <Notice tone="good">Saved as a new version.</Notice>}
        {showsPlan ? (
          <section aria-label="What would change" className="border-t border-rule pt-3">
            {plan}
          </section>
        ) : (
          <UnsavedCorrections corrections={corrections} />
        )}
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

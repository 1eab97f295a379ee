"use client";

import { useEffect, useMemo, useState, type ReactNode } from "react";
import { FileView, type ViewedFile } from "@/components/cells/file-view";
import { patternsForValue } from "@/components/cells/text-search";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { formatPath, pathKey, type Segment } from "@/lib/json/path";
import type { ValueRow } from "@/lib/truth/tasks/values";
import { UnsavedCorrections } from "./unsaved-corrections";
import { useCorrections } from "./use-corrections";
import { inLists, type ValueList } from "./value-lists";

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

  function input(segments: Segment[], { text = "", isUnchecked = false } = {}) {
    const key = pathKey(segments);
    return (
      <input
        aria-label={formatPath(segments)}
        value={typed[key] ?? text}
        disabled={isOvertaken || isRemoved(segments)}
        title={isUnchecked ? "Drafted, and not checked by anyone" : undefined}
        className={`input min-h-8 field-sizing-content w-full min-w-24 in-[td]:w-auto in-[td]:max-w-80 in-[td]:min-w-[max(100%,4rem)] py-1 text-[13px] text-ink disabled:line-through ${key in typed ? "border-accent bg-accent/5" : isUnchecked ? "border-dashed" : ""}`}
        onFocus={({ target }) => setFocused(target.value)}
        onChange={({ target }) => change({ typed: { ...typed, [key]: target.value } })}
      />
    );
  }

  function table({ segments, columns, records, length }: ValueList) {
    const key = pathKey(segments);
    const name = formatPath(segments) || "the list";
    const fresh = Array.from(
      { length: length === undefined ? 0 : (added[key] ?? 0) },
      (_, at) => length! + at,
    );
    if (isRemoved(segments)) return null;
    const row = (index: number) => {
      const record = [...segments, index];
      const values = records.get(index);
      const verb = removed.includes(pathKey(record)) ? "Keep" : "Remove";
      return (
        <tr key={index} className="[&>*]:!p-0.5">
          <th scope="row" className="pinned aside">
            {index + 1}
          </th>
          {[...columns].map(([column, field]) => (
            <td key={column}>
              {(!values || values.has(column)) && input([...record, ...field], values?.get(column))}
            </td>
          ))}
          <td>
            {values && (
              <button
                type="button"
                className="link p-1 text-xs"
                aria-label={`${verb} ${formatPath(record)}`}
                onClick={() => toggleRemoved(record)}
              >
                {verb}
              </button>
            )}
          </td>
        </tr>
      );
    };
    const head = ["Row", ...[...columns.keys()].map((column) => column || "Value"), "Change"];
    return (
      <div key={key} className="border-t border-rule pt-2">
        <p className="font-semibold wrap-anywhere first-letter:uppercase">{name}</p>
        {records.size + fresh.length > 0 && (
          <Table label={name} head={head} textColumns={head.length - 1}>
            {[...records.keys(), ...fresh].map(row)}
          </Table>
        )}
        {length !== undefined && (
          <button
            type="button"
            className="link py-1 text-xs"
            onClick={() => change({ added: { ...added, [key]: fresh.length + 1 } })}
          >
            Add to {name}
          </button>
        )}
      </div>
    );
  }

  const { fields, lists } = inLists(rows);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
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
        <div className="-mx-1 max-h-[60vh] space-y-1.5 overflow-y-auto p-1">
          <div className="grid gap-2 empty:hidden sm:grid-cols-2">
            {fields.map((field) => (
              <label
                key={field.path}
                className="text-xs text-soft wrap-anywhere first-letter:uppercase"
              >
                {field.path}
                {input(field.segments, field)}
              </label>
            ))}
          </div>
          {lists.map(table)}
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

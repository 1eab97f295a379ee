"use client";

import { useEffect, useRef, useState } from "react";
import { Empty } from "@/components/ui/empty";
import { keepInUrl } from "@/components/ui/keep-in-url";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress";
import { first, withQuery, type Query } from "@/components/ui/url";
import { count } from "@/lib/display";
import type { CellRow } from "@/lib/leaderboard/cells/types";
import { VERDICTS } from "@/lib/scoring";
import { boxesOf, firstPageOf } from "./boxes";
import { CellDetail } from "./cell-detail";
import { CellTable } from "./cell-table";
import { FileView, isShown, type ViewedFile } from "./file-view";
import { useCells } from "./use-cells";

const WINDOW = 100;
const MAX_BOXES = 1000;

interface Props extends ViewedFile {
  submissions: { id: string; system: string }[];
  canReport: boolean;
  /** The page's query, which holds the view. */
  query: Query;
}

interface View {
  verdict: string;
  search: string;
  expand: boolean;
  offset?: number;
  around?: number;
}

/**
 * One document's cells beside its file. Only the window of cells and the page in view are loaded.
 */
export function CellExplorer({
  slug,
  document,
  version,
  extension,
  submissions,
  canReport,
  query,
}: Props) {
  const hasPage = isShown(extension);
  const linked = first(query.cell) ? Number(first(query.cell)) : undefined;
  const [view, setView] = useState<View>({
    verdict:
      query.verdict === undefined && submissions.length > 1
        ? "disagreement"
        : first(query.verdict).replace(/^all$/, ""),
    search: first(query.search),
    expand: !!query.expand,
    around: linked,
  });
  const [choice, setChoice] = useState<number | "first" | "last" | undefined>(linked);
  const [turnedTo, setTurnedTo] = useState<number>();
  const list = useRef<HTMLDivElement>(null);

  const api = `/api/v1/benchmarks/${slug}`;
  const base = { document, version, ids: submissions.map(({ id }) => id).join(",") };
  const { cells, error, loading } = useCells(
    withQuery(`${api}/cells`, base, { ...view, limit: WINDOW }),
  );
  const rows = cells?.rows ?? [];
  const selected = loading
    ? undefined
    : choice === "first"
      ? rows[0]
      : choice === "last"
        ? rows.at(-1)
        : rows.find(({ index }) => index === choice);
  const page = turnedTo ?? firstPageOf(selected) ?? 1;
  const onPage = useCells(
    hasPage && cells
      ? withQuery(`${api}/cells`, base, { page, expand: true, limit: MAX_BOXES })
      : undefined,
  );

  const chosen = selected?.index;
  useEffect(() => {
    keepInUrl({
      verdict: view.verdict || "all",
      search: view.search,
      expand: view.expand || null,
      cell: chosen,
    });
  }, [view, chosen]);
  useEffect(
    () => list.current?.querySelector<HTMLElement>(`[data-cell="${chosen}"]`)?.focus(),
    [chosen],
  );

  function choose(next: typeof choice, newView?: Partial<View>, pageToKeep?: number) {
    setChoice(next);
    setTurnedTo(pageToKeep);
    if (newView) setView({ ...view, offset: undefined, around: undefined, ...newView });
  }
  const select = (row: CellRow) =>
    choose(row.index, undefined, firstPageOf(row) ? undefined : page);
  const reveal = ({ index }: CellRow) =>
    choose(
      index,
      rows.some((row) => row.index === index && !row.group)
        ? undefined
        : { verdict: "", search: "", expand: true, around: index },
      page,
    );
  const turn = (step: number) => {
    const offset = cells!.offset + step * WINDOW;
    if (offset >= 0 && offset < cells!.total) choose(step > 0 ? "first" : "last", { offset });
  };

  const boxes = boxesOf(page, selected, onPage.cells?.rows ?? [], reveal);
  const systems = submissions.map(({ system }) => system);
  const [counts] = submissions.length === 1 ? (cells?.counts ?? []) : [];
  const filters = submissions.length
    ? ["", ...(submissions.length > 1 ? ["disagreement"] : []), "faulty", ...VERDICTS]
    : [];
  return (
    <div
      className={`grid items-start gap-6 ${hasPage && submissions.length < 3 ? "lg:grid-cols-2" : "lg:grid-cols-[2fr_1fr]"}`}
    >
      <div className="min-w-0 space-y-2">
        <div className="flex flex-wrap items-center gap-0.5 text-xs">
          {filters.map((verdict) => (
            <button
              key={verdict}
              type="button"
              aria-pressed={view.verdict === verdict}
              className="chip capitalize"
              onClick={() => choose(undefined, { verdict }, page)}
            >
              {verdict || "all"}{" "}
              {counts && verdict in counts && (
                <span className="tabular-nums">
                  ({count(counts[verdict as keyof typeof counts])})
                </span>
              )}
            </button>
          ))}
          <input
            type="search"
            aria-label="Search by path"
            placeholder="Search by path"
            value={view.search}
            onChange={({ target }) => choose(undefined, { search: target.value }, page)}
            className="input ml-auto w-40"
          />
        </div>
        {error && <Notice tone="bad">{error}</Notice>}
        {!cells && !error && <ProgressBar label="Loading the cells…" />}
        {cells && !rows.length && (
          <Empty
            title="No cell matches"
            level={2}
            children={<p>Choose “All”, or clear the search.</p>}
          />
        )}
        <div ref={list} aria-busy={loading} className="max-h-[calc(100vh-11rem)] overflow-y-auto">
          {rows.length > 0 && (
            <CellTable
              {...{ rows, systems, selected }}
              onSelect={select}
              onEdge={turn}
              onExpand={({ index }) => choose(index, { expand: true, around: index })}
            />
          )}
        </div>
        {cells && rows.length > 0 && (
          <div className="flex flex-wrap items-center gap-2 text-xs text-soft">
            <span className="mr-auto">↑ and ↓ move between cells.</span>
            {view.expand && submissions.length > 0 && (
              <button
                type="button"
                className="button button-small"
                onClick={() => choose(undefined, { expand: false }, page)}
              >
                Group missing records
              </button>
            )}
            {count(cells.offset + 1)}–{count(cells.offset + rows.length)} of {count(cells.total)}{" "}
            rows
            <button
              type="button"
              className="button button-small"
              disabled={!cells.offset}
              onClick={() => turn(-1)}
            >
              Previous
            </button>
            <button
              type="button"
              className="button button-small"
              disabled={cells.offset + WINDOW >= cells.total}
              onClick={() => turn(1)}
            >
              Next
            </button>
          </div>
        )}
      </div>
      <div className="min-w-0 space-y-2">
        <div
          role="status"
          aria-label="The chosen cell"
          tabIndex={0}
          className="max-h-64 min-h-20 overflow-y-auto rounded bg-wash p-2"
        >
          {selected ? (
            <CellDetail
              row={selected}
              systems={systems}
              onPage={setTurnedTo}
              report={canReport ? { slug, document } : undefined}
            />
          ) : (
            <p className="text-xs text-soft">
              Choose a cell{hasPage && ", or a box on the page,"} to see why it has its verdict.
            </p>
          )}
        </div>
        <FileView
          {...{ slug, document, version, extension, page, boxes }}
          onPage={setTurnedTo}
          legend={
            boxes.length
              ? "Solid amber: gold. Dashed blue: cited. Red: faulty."
              : "No cell has a box on this page."
          }
        />
      </div>
    </div>
  );
}

"use client";

import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { UnsavedCorrections } from "@/components/truth/unsaved-corrections";
import { useCorrections } from "@/components/truth/use-corrections";
import { Empty } from "@/components/ui/empty";
import { keepInUrl } from "@/components/ui/keep-in-url";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import { formatPath } from "@/lib/json/path";
import { FORM } from "@/lib/leaderboard/cells/blocks";
import type { CellWindow, TablesView } from "@/lib/leaderboard/cells/schemas";
import { apiUrl, cellQuery } from "./addresses";
import { CellDetail } from "./cell-detail";
import { ChosenCell } from "./chosen-cell";
import { CorrectCell } from "./correct-cell";
import { FieldsForm } from "./fields-form";
import { FileView, type ViewedFile } from "./file-view";
import { ListTable } from "./list-table";
import { ReportCell } from "./report-cell";
import { revealChosen } from "./reveal-chosen";
import { TableTools } from "./table-tools";
import { useDocumentSide } from "./use-document-side";
import { useJson, type Loaded } from "./use-json";
import { useTables } from "./use-tables";

const KEY_REPEAT_MS = 80;
const NONE_OF: Record<string, string> = {
  faulty: "No cell is faulty",
  disagreement: "Every cell has the same verdict for all of them",
};
const FAULT_KEYS: Record<string, "next" | "previous"> = { j: "next", k: "previous" };

export interface ExplorerProps extends ViewedFile {
  submissions: { id: string; system: string }[];
  canReport: boolean;
  /** The key of the document's content, if the viewer may correct it. */
  contentKey?: string;
}

interface Props extends ExplorerProps {
  first: { tables: Loaded<TablesView>; cell?: Loaded<CellWindow> };
}

/** One document's cells beside its file. Only the rows and the page in view are loaded. */
export function Explorer({ submissions, canReport, contentKey, first, ...file }: Props) {
  const { slug, document, version, extension } = file;
  const ids = submissions.map(({ id }) => id);
  const systems = useMemo(() => submissions.map(({ system }) => system), [submissions]);
  const subject = { slug, document, version, ids };
  const state = useTables(subject, first.tables);
  const { view, answer, cursor, chosen, loading, error, show, moveTo, toFault } = state;
  const index = chosen?.index;
  const detailUrl = index === undefined ? undefined : apiUrl("cells", subject, cellQuery(index));
  const detail = useJson(detailUrl, first.cell, KEY_REPEAT_MS);
  const selected = chosen && detail.value?.rows[0];

  const { shown, turnedTo } = useDocumentSide({ subject, extension, systems, state, selected });

  useEffect(() => {
    if (loading) return;
    const { verdict = "all", search } = view;
    const keep = () => keepInUrl({ verdict, search, cell: index, page: turnedTo });
    // Browsers limit how often an address may change.
    const timer = setTimeout(keep, KEY_REPEAT_MS);
    return () => clearTimeout(timer);
  }, [view, index, turnedTo, loading]);

  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A table scrolls to its cursor first, and draws the cell in the frame after that.
    const timer = cursor && setTimeout(() => root.current && revealChosen(root.current), 30);
    return () => clearTimeout(timer);
    // The panel grows once it has its cell, and may then cover it.
  }, [cursor, selected]);

  const focusOn = (what: string) => root.current!.querySelector<HTMLElement>(what)?.focus();
  function onKeyDown({ key, target, ctrlKey, metaKey }: KeyboardEvent) {
    if ((target as HTMLElement).matches("input, textarea, select") || ctrlKey || metaKey) return;
    if (key === "Enter" && (target as HTMLElement).matches("[data-chosen]"))
      setTimeout(focusOn, 0, "[data-correction]");
    if (key === "Escape") moveTo(undefined);
    if (FAULT_KEYS[key] && ids.length) toFault(FAULT_KEYS[key]);
  }

  const typed = useCorrections(slug, document, contentKey ?? "");
  const corrections = contentKey ? typed : undefined;
  const table = answer?.tables.find(({ key }) => key === cursor?.table);
  const row = cursor && state.rowAt(cursor.table, cursor.row);
  const column = cursor && table?.columns[cursor.column];
  const segments = row && [...row.segments, ...(column?.segments ?? [])];
  const [isWide, setWide] = useState(false);
  const columns = isWide ? "lg:grid-cols-[1fr_2fr]" : "lg:grid-cols-[3fr_2fr]";
  const hasFile = extension !== null;
  return (
    <div
      ref={root}
      onKeyDown={onKeyDown}
      className={`flex flex-col gap-3 ${hasFile ? `lg:grid lg:items-start ${columns}` : ""}`}
    >
      <div className={`contents ${hasFile ? "min-w-0 flex-col gap-3 lg:flex" : ""}`}>
        <TableTools {...{ state, systems, hasFile }} />
        {corrections && (
          <div className="card flex min-h-14 flex-col justify-center !py-2 text-[13px]">
            <UnsavedCorrections corrections={corrections} />
            {!corrections.size && (
              <p className="text-soft">
                To correct the ground truth, choose a cell and press Enter.
              </p>
            )}
          </div>
        )}
        {error && <Notice tone="bad">{error}</Notice>}
        {answer?.tables.length === 0 && (
          <Empty
            title={(!view.search && NONE_OF[view.verdict ?? ""]) || "No cell matches"}
            level={2}
          >
            <button
              type="button"
              className="button"
              onClick={() => show({ verdict: undefined, search: "" })}
            >
              Show every cell
            </button>
          </Empty>
        )}
        <div aria-busy={loading} className="space-y-3 empty:hidden">
          {answer?.tables.map((table) => {
            const Part = table.key === FORM ? FieldsForm : ListTable;
            return <Part key={table.key} {...{ table, state, systems, corrections }} />;
          })}
          {!!answer?.unlisted && (
            <p className="aside">Search to see {plural(answer.unlisted, "more list")}.</p>
          )}
        </div>
        {cursor && (
          <ChosenCell
            path={segments ? formatPath(segments) : "…"}
            title={
              column
                ? `${column.title}, ${row?.unpaired === "invented" ? "invented row" : `row ${row?.label ?? "…"}`}`
                : row?.label
            }
            isLoading={!!chosen && detail.loading}
            onStep={ids.length ? toFault : undefined}
            onClose={() => moveTo(undefined)}
            editor={
              corrections &&
              row &&
              segments && (
                <CorrectCell
                  {...{ corrections, row, segments }}
                  cell={chosen ? (selected?.index === index ? selected : undefined) : null}
                  onDone={() => focusOn("[data-chosen]")}
                />
              )
            }
            actions={
              selected && canReport && <ReportCell row={selected} place={{ slug, document, ids }} />
            }
          >
            {row && !chosen && (
              <p>Nothing is expected here{ids.length ? ", and nothing is given" : ""}.</p>
            )}
            {chosen && detail.error && <p className="text-bad">{detail.error}</p>}
            {selected && <CellDetail row={selected} systems={systems} onPage={shown.onPage} />}
          </ChosenCell>
        )}
      </div>
      <div
        id="document"
        className={hasFile ? "card p-3 sm:p-3.5 lg:sticky lg:top-3" : "order-first"}
      >
        {hasFile && (
          <button
            type="button"
            aria-pressed={isWide}
            className="button button-small float-right ml-1.5 max-lg:hidden"
            onClick={() => setWide(!isWide)}
          >
            {isWide ? "Narrower" : "Wider"}
          </button>
        )}
        <FileView {...file} {...shown} />
      </div>
    </div>
  );
}

import { useEffect, useRef } from "react";
import { Empty } from "@/components/ui/empty";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress";
import { count } from "@/lib/display";
import { VERDICTS } from "@/lib/scoring";
import { CellTable } from "./cell-table";
import { WINDOW, type CellView } from "./use-cell-view";

const NONE_OF: Record<string, string> = {
  faulty: "No cell is faulty",
  disagreement: "Every cell has the same verdict for all of them",
};

interface Props {
  state: CellView;
  systems: string[];
}

function Filters({ state: { view, cells, choose }, systems }: Props) {
  const [own] = systems.length === 1 ? (cells?.counts ?? []) : [];
  const counts: Record<string, number> = own
    ? { ...own, faulty: own.wrong + own.omitted + own.hallucinated }
    : {};
  const isPresent = (verdict: (typeof VERDICTS)[number]) =>
    verdict === view.verdict || cells?.counts.some((each) => each[verdict]);
  const filters = [
    "",
    ...(systems.length > 1 ? ["disagreement"] : []),
    "faulty",
    ...VERDICTS.filter(isPresent),
  ];
  return (
    <div className="flex flex-wrap items-center gap-2 text-xs">
      {systems.length > 0 && (
        <div role="group" aria-label="Which cells to list" className="segments flex-wrap">
          {filters.map((verdict) => (
            <button
              key={verdict}
              type="button"
              aria-pressed={view.verdict === verdict}
              className="chip px-2 capitalize"
              onClick={() => choose(undefined, { verdict })}
            >
              {verdict || "all"}{" "}
              {verdict in counts && <span className="font-normal">{count(counts[verdict]!)}</span>}
            </button>
          ))}
        </div>
      )}
      <input
        type="search"
        aria-label="Search by field"
        placeholder="Search by field"
        maxLength={1000}
        value={view.search}
        onChange={({ target }) => choose(undefined, { search: target.value })}
        className="input w-32 grow"
      />
    </div>
  );
}

function Paging({ state: { view, cells, rows, choose, turn }, systems }: Props) {
  if (!cells || !rows.length) return null;
  const button = (label: string, onClick: () => void, disabled = false) => (
    <button type="button" className="button button-small" disabled={disabled} onClick={onClick}>
      {label}
    </button>
  );
  const isPaged = cells.total > WINDOW;
  return (
    <div className="flex flex-wrap items-center justify-end gap-2 text-xs text-soft empty:hidden">
      {view.expand &&
        systems.length > 0 &&
        button("Group whole records", () => choose(undefined, { expand: false }))}
      {isPaged &&
        `${count(cells.offset + 1)}–${count(cells.offset + rows.length)} of ${count(cells.total)} rows`}
      {isPaged && button("Previous", () => turn(-1), !cells.offset)}
      {isPaged && button("Next", () => turn(1), cells.offset + WINDOW >= cells.total)}
    </div>
  );
}

export function CellList(props: Props) {
  const { view, cells, rows, error, loading, selected, choose, step } = props.state;
  const list = useRef<HTMLDivElement>(null);
  const chosen = selected?.index;
  useEffect(() => {
    const frame = list.current!;
    const button = frame.querySelector<HTMLElement>(`[data-cell="${chosen}"]`);
    if (!button) return;
    if (frame.contains(document.activeElement)) return button.focus();
    // Chosen from elsewhere, so only the list moves, and the reader stays where they are looking.
    if (!document.activeElement?.matches("button, input")) button.focus({ preventScroll: true });
    frame.scrollTop +=
      button.getBoundingClientRect().top -
      frame.getBoundingClientRect().top -
      frame.clientHeight / 4;
  }, [chosen]);
  return (
    <div className="card space-y-2 p-3 sm:p-3.5">
      <Filters {...props} />
      {error && <Notice tone="bad">{error}</Notice>}
      {!cells && !error && <ProgressBar label="Loading the cells…" />}
      {cells && !rows.length && (
        <Empty title={(!view.search && NONE_OF[view.verdict]) || "No cell matches"} level={2}>
          <button
            type="button"
            className="button"
            onClick={() => choose(undefined, { verdict: "", search: "" })}
          >
            Show every cell
          </button>
        </Empty>
      )}
      <div
        ref={list}
        aria-busy={loading}
        className="isolate max-h-[50dvh] overflow-y-auto empty:hidden lg:max-h-[60dvh]"
      >
        {rows.length > 0 && (
          <CellTable
            {...{ rows, selected }}
            systems={props.systems}
            onSelect={({ index }) => choose(index)}
            onStep={step}
            onExpand={({ index }) => choose(index, { expand: true, around: index })}
          />
        )}
      </div>
      <Paging {...props} />
    </div>
  );
}

import { Fragment, useEffect, useState, type KeyboardEvent } from "react";
import { count } from "@/lib/display";
import { formatPath, pathKey } from "@/lib/json/path";
import { blockOf } from "@/lib/leaderboard/cells/blocks";
import { BriefValue, tintOf } from "./brief-value";
import { PartHeading, type PartProps } from "./list-table";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
/** A longer value gets the width of two fields. */
const LONG = 40;

/** The fields that are in no list, each under its title. */
export function FieldsForm({ table, state, systems, corrections }: PartProps) {
  const { key, total } = table;
  const { cursor, rowAt, load, moveTo } = state;
  const block = blockOf(key);
  const chosen = cursor?.table === key ? cursor.row : undefined;
  const [last, setLast] = useState(0);
  if (chosen !== undefined && chosen !== last) setLast(chosen);
  const current = Math.min(chosen ?? last, total - 1);
  const offset = current - (current % block);
  useEffect(() => load(key, offset));

  const choose = (row: number) =>
    moveTo({ table: key, row: Math.max(0, Math.min(row, total - 1)), column: 0 });
  function onKeyDown(event: KeyboardEvent, at: number) {
    if (!STEPS[event.key] || event.altKey) return;
    event.preventDefault();
    choose(at + STEPS[event.key]!);
  }
  const turn = (label: string, to: number) => (
    <button
      type="button"
      className="button button-small"
      disabled={to < 0 || to >= total}
      onClick={() => choose(to)}
    >
      {label}
    </button>
  );
  const places = Array.from({ length: Math.min(block, total - offset) }, (_, at) => offset + at);
  return (
    <section className="card space-y-2 p-3 sm:p-3.5">
      <PartHeading table={table} noun="field" />
      <div className="-mx-1 grid grid-cols-2 gap-1 text-[13px] sm:grid-cols-[repeat(auto-fill,minmax(10rem,1fr))]">
        {places.map((at) => {
          const row = rowAt(key, at);
          if (!row) return null;
          const cell = row.cells[0]!;
          const before = at > offset ? rowAt(key, at - 1)!.group : "";
          return (
            <Fragment key={at}>
              {row.group !== before && (
                <p className="col-span-full mx-1.5 mt-1 border-t border-rule pt-2 text-xs font-semibold wrap-anywhere">
                  {row.group}
                </p>
              )}
              <button
                type="button"
                data-path={formatPath(row.segments)}
                data-chosen={at === chosen ? "" : undefined}
                aria-pressed={at === chosen}
                tabIndex={at === current ? 0 : -1}
                onClick={() => choose(at)}
                onKeyDown={(event) => onKeyDown(event, at)}
                className={`flex min-w-0 flex-col rounded-md px-1.5 py-1 text-left -outline-offset-2 outline-accent aria-pressed:outline-2 ${tintOf(cell)} ${(cell.expected?.length ?? 0) > LONG ? "col-span-2" : ""}`}
              >
                <span className="text-xs text-soft wrap-anywhere">{row.label}</span>
                <BriefValue
                  cell={cell}
                  systems={systems}
                  typed={corrections?.typed[pathKey(row.segments)]}
                  wraps
                />
              </button>
            </Fragment>
          );
        })}
      </div>
      {total > block && (
        <p className="flex items-center justify-end gap-2 text-xs text-soft">
          {count(offset + 1)}–{count(offset + places.length)} of {count(total)} fields
          {turn("Previous", offset - block)}
          {turn("Next", offset + block)}
        </p>
      )}
    </section>
  );
}

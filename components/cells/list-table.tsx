import type { Corrections } from "@/components/truth/use-corrections";
import { formatPath, pathKey } from "@/lib/json/path";
import { count, plural } from "@/lib/display";
import type { TableColumn, TableView } from "@/lib/leaderboard/cells/schemas";
import { BriefValue, tintOf } from "./brief-value";
import { Grid, type GridColumn } from "./grid";
import type { TablesState } from "./use-tables";

/** In pixels, at the table's size of type. */
const CHARACTER = 8.2;
const WIDEST = 240;
/** For the ground truth alone, for one run, and for several. */
const ROW_HEIGHTS = [32, 42, 56];

export interface PartProps {
  table: TableView;
  state: TablesState;
  systems: string[];
  corrections: Corrections | undefined;
}

function sizedColumn({ title, characters, isNumeric }: Omit<TableColumn, "segments">, marks = 0) {
  const longestWord = Math.max(...title.split(" ").map((word) => word.length));
  const length = Math.max(characters + marks, longestWord, title.length / 2 + 2, 5);
  const column: GridColumn = { title, isNumeric, width: Math.min(WIDEST, 18 + CHARACTER * length) };
  return column;
}

export function PartHeading({ table, noun }: { table: TableView; noun: string }) {
  const { title, size, total, faultyRows, missingRows, inventedRows } = table;
  const facts = [
    total < size ? `${count(total)} of ${plural(size, noun)}` : plural(size, noun),
    faultyRows && `${count(faultyRows)} with faults`,
    missingRows && `${count(missingRows)} missing`,
    inventedRows && `${count(inventedRows)} invented`,
  ];
  return (
    <div className="flex flex-wrap items-baseline gap-x-2">
      <h2>{title}</h2>
      <p className="aside">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}

/** A list's records as rows, and their fields as columns. */
export function ListTable({ table, state, systems, corrections }: PartProps) {
  const { key, title, columns, total } = table;
  const { cursor, rowAt, load, moveTo } = state;
  const hasUnpaired = table.missingRows + table.inventedRows > 0;
  const marks = table.faultyRows ? 2 * Math.min(systems.length, 3) : 0;
  const digits = String(table.size).length + 2 * (key.split("[]").length - 2);
  return (
    <section className="card space-y-1 p-3 sm:p-3.5">
      <PartHeading table={table} noun="row" />
      <Grid
        label={title}
        columns={columns.map((column) => sizedColumn(column, marks))}
        rows={total}
        rowHeight={ROW_HEIGHTS[table.faultyRows ? Math.min(systems.length, 2) : 0]!}
        sideWidth={Math.max(hasUnpaired ? 64 : 40, 14 + CHARACTER * digits)}
        cursor={cursor?.table === key ? cursor : undefined}
        onMove={(position) => moveTo({ table: key, ...position })}
        onSeen={(...ends) => ends.forEach((row) => load(key, row))}
        side={(at) => {
          const { label, unpaired } = rowAt(key, at) ?? {};
          if (unpaired === "invented") return <b className="text-odd">Invented</b>;
          return (
            <>
              <span className="tabular-nums">{label ?? "…"}</span>
              {unpaired && <b className="text-warn">Missing</b>}
            </>
          );
        }}
        cell={({ row: at, column }) => {
          const row = rowAt(key, at);
          const cell = row?.cells.find((each) => each.column === column);
          if (!row) return {};
          const segments = [...row.segments, ...columns[column]!.segments];
          const own = row.unpaired === "invented" ? undefined : corrections;
          // The row's name says that it is missing, so its cells only show what they should hold.
          const isMissing = row.unpaired === "missing";
          const shown = { expected: null, ...cell, ...(isMissing && { faults: [] }) };
          const marks = [
            isMissing && "text-soft italic",
            own?.isRemoved(segments) && "line-through",
          ];
          return {
            "data-path": formatPath(segments),
            className: [tintOf(cell), ...marks.filter(Boolean)].join(" "),
            children: (
              <BriefValue cell={shown} systems={systems} typed={own?.typed[pathKey(segments)]} />
            ),
          };
        }}
      />
    </section>
  );
}

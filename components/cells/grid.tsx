"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
} from "react";

const HEAD_HEIGHT = 40;
const SCROLLBAR = 16;
const MAX_HEIGHT = 480;
/** Rows that are scrolled past more quickly than this are not asked for. */
const SETTLE_MS = 60;

export interface Position {
  row: number;
  column: number;
}

export interface GridColumn {
  title: string;
  width: number;
  isNumeric: boolean;
}

type CellProps = Pick<ComponentProps<"div">, "className" | "children" | "aria-label"> & {
  "data-path"?: string;
};

interface Props {
  label: string;
  columns: GridColumn[];
  rows: number;
  rowHeight: number;
  /** Of the column that names the rows, and stays in view. */
  sideWidth: number;
  cursor: Position | undefined;
  side(row: number): ReactNode;
  cell(position: Position): CellProps;
  onMove(position: Position): void;
  /** Told the first and last row that are drawn, while the grid is on screen. */
  onSeen?(first: number, last: number): void;
}

function moved({ key, ctrlKey, metaKey }: KeyboardEvent, { row, column }: Position, page: number) {
  const isFar = ctrlKey || metaKey;
  const moves: Record<string, [number, number]> = {
    ArrowUp: [isFar ? 0 : row - 1, column],
    ArrowDown: [isFar ? Infinity : row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - page, column],
    PageDown: [row + page, column],
    Home: [isFar ? 0 : row, 0],
    End: [isFar ? Infinity : row, Infinity],
  };
  return moves[key];
}

const within = (index: number, length: number) => Math.max(0, Math.min(index, length - 1));

/**
 * A table of any length, of which only the part in view is drawn. Its height is known before its
 * rows are, so nothing moves as they arrive. It keeps the focus itself, and the keys move a cursor.
 */
export function Grid(props: Props) {
  const { label, columns, rows, rowHeight, sideWidth, cursor, side, cell, onMove, onSeen } = props;
  const id = useId();
  const frame = useRef<HTMLDivElement>(null);
  const height = Math.min(MAX_HEIGHT, HEAD_HEIGHT + rows * rowHeight + SCROLLBAR);
  const page = Math.floor((height - HEAD_HEIGHT) / rowHeight);
  const shared = { getScrollElement: () => frame.current, initialRect: { width: 1200, height } };
  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing here is memoised.
  const down = useVirtualizer({
    ...shared,
    count: rows,
    estimateSize: () => rowHeight,
    overscan: 4,
    paddingStart: HEAD_HEIGHT,
    scrollPaddingStart: HEAD_HEIGHT,
    initialOffset: cursor && cursor.row >= page ? (cursor.row - 2) * rowHeight : 0,
  });
  const across = useVirtualizer({
    ...shared,
    horizontal: true,
    count: columns.length,
    estimateSize: (at) => columns[at]!.width,
    overscan: 2,
    paddingStart: sideWidth,
    scrollPaddingStart: sideWidth,
  });
  const drawnRows = down.getVirtualItems();
  const drawnColumns = across.getVirtualItems();

  const { row: cursorRow, column: cursorColumn } = cursor ?? {};
  useEffect(() => {
    if (cursorRow === undefined) return;
    const { current } = frame;
    const cell = across.measurementsCache[cursorColumn!];
    const top = HEAD_HEIGHT + cursorRow * rowHeight;
    if (!current || !cell) return;
    const nearest = (now: number, least: number, most: number) =>
      Math.min(Math.max(now, least), most);
    current.scrollTo({
      top: nearest(current.scrollTop, top + rowHeight - current.clientHeight, top - HEAD_HEIGHT),
      left: nearest(current.scrollLeft, cell.end - current.clientWidth, cell.start - sideWidth),
    });
  }, [cursorRow, cursorColumn, rowHeight, sideWidth, across]);

  const [isOnScreen, setOnScreen] = useState(false);
  useEffect(() => {
    const watch = new IntersectionObserver((seen) => setOnScreen(seen.at(-1)!.isIntersecting), {
      rootMargin: "400px",
    });
    watch.observe(frame.current!);
    return () => watch.disconnect();
  }, []);
  const first = drawnRows[0]?.index;
  const last = drawnRows.at(-1)?.index;
  const report = useEffectEvent(() => first !== undefined && onSeen?.(first, last!));
  const isWanted = isOnScreen || cursor !== undefined;
  useEffect(() => {
    const timer = isWanted ? setTimeout(report, SETTLE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isWanted, first, last, side]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || event.altKey) return;
    const start = { row: down.range?.startIndex ?? 0, column: 0 };
    const to = moved(event, cursor ?? start, page);
    if (!to) return;
    event.preventDefault();
    const next = { row: within(to[0], rows), column: within(to[1], columns.length) };
    onMove(cursor || !event.key.startsWith("Arrow") ? next : start);
  }

  const pinned = "sticky left-0 z-10 flex shrink-0 bg-paper px-1.5 text-xs text-soft";
  const gap = { width: (drawnColumns[0]?.start ?? sideWidth) - sideWidth };
  // Columns share out what room is left over, which there is only when all are drawn.
  const sizeOf = ({ size }: { size: number }) => ({
    width: size,
    flexGrow: drawnColumns.length === columns.length ? size : 0,
  });
  const isCursorDrawn = drawnRows.some(({ index }) => index === cursorRow);
  return (
    <div
      ref={frame}
      role="grid"
      aria-label={label}
      aria-rowcount={rows + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={isCursorDrawn ? id : undefined}
      data-chosen={cursor && ""}
      tabIndex={0}
      onKeyDown={onKeyDown}
      style={{ height }}
      className="group/grid isolate overflow-auto text-[13px] [overflow-anchor:none] data-chosen:outline-none"
    >
      <div
        role="rowgroup"
        className="relative min-w-full"
        style={{ width: across.getTotalSize(), height: down.getTotalSize() }}
      >
        <div
          role="row"
          aria-rowindex={1}
          style={{ height: HEAD_HEIGHT }}
          className="sticky top-0 z-20 flex border-b border-rule bg-paper text-xs font-semibold text-soft"
        >
          <div
            role="columnheader"
            className={`${pinned} items-end pb-1`}
            style={{ width: sideWidth }}
          >
            Row
          </div>
          <div className="shrink-0" style={gap} />
          {drawnColumns.map((item) => (
            <div
              key={item.key}
              role="columnheader"
              aria-colindex={item.index + 2}
              title={columns[item.index]!.title}
              style={sizeOf(item)}
              className={`flex shrink-0 items-end px-2 pb-1 ${columns[item.index]!.isNumeric ? "justify-end text-right" : ""}`}
            >
              <span className="line-clamp-2 wrap-anywhere">{columns[item.index]!.title}</span>
            </div>
          ))}
        </div>
        {drawnRows.map(({ index: row, start }) => (
          <div
            key={row}
            role="row"
            aria-rowindex={row + 2}
            style={{ top: start, height: rowHeight }}
            className="absolute inset-x-0 flex border-b border-rule/60"
          >
            <div
              role="rowheader"
              className={`${pinned} flex-col justify-center`}
              style={{ width: sideWidth }}
            >
              {side(row)}
            </div>
            <div className="shrink-0" style={gap} />
            {drawnColumns.map((item) => {
              const position = { row, column: item.index };
              const isChosen = row === cursorRow && item.index === cursorColumn;
              const { className = "", ...content } = cell(position);
              return (
                <div
                  key={item.key}
                  id={isChosen ? id : undefined}
                  role="gridcell"
                  aria-colindex={item.index + 2}
                  aria-selected={isChosen}
                  onClick={() => onMove(position)}
                  style={sizeOf(item)}
                  className={`flex shrink-0 cursor-pointer flex-col justify-center overflow-hidden px-2 -outline-offset-2 outline-accent aria-selected:outline-2 group-not-focus/grid:aria-selected:outline-dashed ${columns[item.index]!.isNumeric ? "text-right tabular-nums" : ""} ${className}`}
                  {...content}
                />
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}

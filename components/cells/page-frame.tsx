"use client";

import {
  useEffect,
  useRef,
  useState,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
} from "react";
import { Empty } from "@/components/ui/empty";
import type { Box } from "@/lib/scoring";
import { Options } from "../ui/field";

/**
 * On white paper in either theme, so the colours are fixed. Expected and cited differ by line as
 * well.
 */
const BOX_STYLES = {
  gold: "z-10 bg-[#f59e0b]/25 outline-2 outline-[#b45309]",
  cited: "z-20 outline-2 outline-offset-2 outline-[#1d4ed8] outline-dashed",
  other: "outline-1 outline-[#78716c]/35",
  faulty: "bg-[#dc2626]/10 outline-1 outline-[#dc2626]/60",
  "found-expected": "z-10 bg-[#f59e0b]/30 outline-2 outline-[#b45309] outline-dotted",
  "found-given": "z-20 outline-2 outline-offset-2 outline-[#1d4ed8] outline-dotted",
  match: "bg-[#a855f7]/25",
  "current-match": "z-20 bg-[#a855f7]/35 outline-2 outline-[#7e22ce]",
};
/** The frame scrolls to a box of the first of these kinds that the page has. */
const SCROLLED_TO = ["current-match", "gold", "cited", "found-expected", "found-given"];
/** As a share of the page. Anything smaller was a click, and not a drawn box. */
const SMALLEST_SIDE = 0.002;
const ZOOMS = [1, 1.5, 2, 3];

/** Its height is set before the document comes, so that nothing moves then. */
export const FRAME =
  "isolate clear-both mx-auto h-[clamp(12rem,100dvh-13rem,125vw)] max-w-4xl overflow-auto rounded-control border border-rule bg-wash";

export interface DrawnBox {
  kind: keyof typeof BOX_STYLES;
  bbox: Box;
  title?: string;
  onClick?(): void;
}

/** A sample of a kind of box, with what it means. */
export function BoxKey({ kind, children }: { kind: DrawnBox["kind"]; children: ReactNode }) {
  return (
    <span className="inline-flex items-center gap-1.5">
      <span aria-hidden className="isolate flex shrink-0 rounded-sm bg-white p-1">
        <span className={`h-1.5 w-3 ${BOX_STYLES[kind]}`} />
      </span>
      <span>{children}</span>
    </span>
  );
}

const styleOf = ([left, top, width, height]: Box) => ({
  left: `${100 * left}%`,
  top: `${100 * top}%`,
  width: `${100 * width}%`,
  height: `${100 * height}%`,
});

export interface ViewProps {
  url: string;
  page: number;
  onPage(page: number): void;
  boxes: DrawnBox[];
  /** Lets a box be drawn with the pointer. */
  onDraw?(box: Box): void;
  legend?: ReactNode;
}

function DrawingLayer({ onDraw }: { onDraw(box: Box): void }) {
  const [corners, setCorners] = useState<[number, number, number, number]>();
  const pointOf = ({ currentTarget, clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) =>
      Math.min(1, Math.max(0, share)),
    ) as [number, number];
  };
  const box: Box | undefined = corners && [
    Math.min(corners[0], corners[2]),
    Math.min(corners[1], corners[3]),
    Math.abs(corners[0] - corners[2]),
    Math.abs(corners[1] - corners[3]),
  ];
  return (
    <div
      data-drawing
      className="absolute inset-0 z-30 cursor-crosshair touch-none"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setCorners([...pointOf(event), ...pointOf(event)]);
      }}
      onPointerMove={(event) => corners && setCorners([corners[0], corners[1], ...pointOf(event)])}
      onPointerUp={() => {
        if (box && box[2] > SMALLEST_SIDE && box[3] > SMALLEST_SIDE) onDraw(box);
        setCorners(undefined);
      }}
    >
      {box && <span className={`absolute ${BOX_STYLES.gold}`} style={styleOf(box)} />}
    </div>
  );
}

export function ZoomChoice({ zoom, onZoom }: { zoom: number; onZoom(zoom: number): void }) {
  return (
    <select
      aria-label="Zoom"
      value={zoom}
      onChange={({ target }) => onZoom(Number(target.value))}
      className="input min-h-7 py-0"
    >
      <Options options={ZOOMS.map((each) => [String(each), `${100 * each}%`])} />
    </select>
  );
}

export function NotShown({ what, url }: { what: string; url: string }) {
  return (
    <Empty title={`The ${what} could not be shown`} level={2}>
      <p>
        Reload the page, or <a href={url}>download it</a>.
      </p>
    </Empty>
  );
}

interface FrameProps extends Pick<ViewProps, "boxes" | "onDraw"> {
  label: string;
  zoom: number;
  /** Changes when another page is in view. */
  shown: unknown;
  children: ReactNode;
}

/** A page with its boxes, scrolled to the chosen one. */
export function PageFrame({ label, zoom, shown, boxes, onDraw, children }: FrameProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const focusKind = SCROLLED_TO.find((kind) => boxes.some((box) => box.kind === kind));
  const focus = boxes.find(({ kind }) => kind === focusKind)?.bbox.join();

  useEffect(() => {
    const frame = scroller.current;
    const box = frame?.querySelector<HTMLElement>(`[data-box=${focusKind}]`);
    if (box)
      frame!.scrollTo({
        top: box.offsetTop - frame!.clientHeight / 2,
        left: box.offsetLeft - frame!.clientWidth / 3,
      });
  }, [focusKind, focus, zoom, shown]);

  // The boxes let the pointer through, so that the text below them can be selected.
  function chooseBox({ currentTarget, clientX, clientY }: MouseEvent) {
    if (onDraw || window.getSelection()?.isCollapsed === false) return;
    const sheet = currentTarget.getBoundingClientRect();
    const x = (clientX - sheet.left) / sheet.width;
    const y = (clientY - sheet.top) / sheet.height;
    const isHit = ({ onClick, bbox: [left, top, width, height] }: DrawnBox) =>
      onClick && x >= left && x <= left + width && y >= top && y <= top + height;
    boxes.findLast(isHit)?.onClick?.();
  }

  return (
    <div ref={scroller} role="group" aria-label={label} tabIndex={0} className={FRAME}>
      <div
        className="relative overflow-hidden"
        onClick={chooseBox}
        style={{ width: `${100 * zoom}%` }}
      >
        {children}
        {/* The table reaches every cell by keyboard, so the boxes are for the pointer alone. */}
        {boxes.map(({ kind, bbox, title }, at) => (
          <span
            key={at}
            aria-hidden
            data-box={kind}
            title={title}
            className={`pointer-events-none absolute ${BOX_STYLES[kind]}`}
            style={styleOf(bbox)}
          />
        ))}
        {onDraw && <DrawingLayer onDraw={onDraw} />}
      </div>
    </div>
  );
}

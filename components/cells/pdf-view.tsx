"use client";

import type { PDFDocumentProxy, RenderTask } from "pdfjs-dist";
import { useEffect, useRef, useState, type PointerEvent, type ReactNode } from "react";
import { Empty } from "@/components/ui/empty";
import type { Box } from "@/lib/scoring";
import { usePdf } from "./use-pdf";

/**
 * On white paper in either theme, so the colours are fixed. Gold and cited differ by line as well.
 */
const BOX_STYLES = {
  gold: "z-10 bg-[#f59e0b]/25 outline-2 outline-[#b45309]",
  cited: "z-20 outline-2 outline-offset-2 outline-[#1d4ed8] outline-dashed",
  other: "cursor-pointer outline-1 outline-[#78716c]/35 hover:bg-[#1d4ed8]/15",
  faulty: "cursor-pointer bg-[#dc2626]/10 outline-1 outline-[#dc2626]/60 hover:bg-[#dc2626]/25",
};
const ZOOMS = [1, 1.5, 2, 3];

export interface DrawnBox {
  kind: keyof typeof BOX_STYLES;
  bbox: Box;
  title?: string;
  onClick?(): void;
}

const styleOf = ([left, top, width, height]: Box) => ({
  left: `${100 * left}%`,
  top: `${100 * top}%`,
  width: `${100 * width}%`,
  height: `${100 * height}%`,
});

/** A page as it is displayed, with its rotation, which is what boxes are fractions of. */
function PageCanvas({ pdf, page, zoom }: { pdf: PDFDocumentProxy; page: number; zoom: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const target = canvas.current!;
    let task: RenderTask | undefined;
    let wanted = true;
    delete target.dataset.page;
    (async () => {
      const source = await pdf.getPage(page);
      if (!wanted) return;
      const pixels = Math.min(
        4000,
        Math.max(target.clientWidth, 600) * Math.max(1.5, window.devicePixelRatio),
      );
      const viewport = source.getViewport({
        scale: pixels / source.getViewport({ scale: 1 }).width,
      });
      Object.assign(target, {
        width: Math.round(viewport.width),
        height: Math.round(viewport.height),
      });
      await (task = source.render({ canvas: target, viewport })).promise;
      target.dataset.page = String(page);
    })().catch(() => {});
    return () => {
      wanted = false;
      task?.cancel();
    };
  }, [pdf, page, zoom]);
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={`Page ${page} of the PDF`}
      width={612}
      height={792}
      className="block w-full bg-white"
    />
  );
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
      onPointerDown={(event) => (
        event.currentTarget.setPointerCapture(event.pointerId),
        setCorners([...pointOf(event), ...pointOf(event)])
      )}
      onPointerMove={(event) => corners && setCorners([corners[0], corners[1], ...pointOf(event)])}
      onPointerUp={() => (
        box && box[2] > 0.002 && box[3] > 0.002 && onDraw(box),
        setCorners(undefined)
      )}
    >
      {box && <span className={`absolute ${BOX_STYLES.gold}`} style={styleOf(box)} />}
    </div>
  );
}

interface Props {
  url: string;
  page: number;
  onPage(page: number): void;
  boxes: DrawnBox[];
  /** Lets a box be drawn with the pointer. */
  onDraw?(box: Box): void;
  legend?: ReactNode;
}

export function PdfView({ url, page: asked, onPage, boxes, onDraw, legend }: Props) {
  const { pdf, failed } = usePdf(url);
  const [zoom, setZoom] = useState(1);
  const scroller = useRef<HTMLDivElement>(null);
  const pages = pdf?.numPages ?? 1;
  const page = Math.min(Math.max(asked, 1), pages);
  const focus = boxes.find(({ kind }) => kind === "gold" || kind === "cited")?.bbox.join();

  useEffect(() => {
    const frame = scroller.current;
    const box = frame?.querySelector<HTMLElement>("[data-box=gold], [data-box=cited]");
    if (box)
      frame!.scrollTo({
        top: box.offsetTop - frame!.clientHeight / 2,
        left: box.offsetLeft - frame!.clientWidth / 3,
      });
  }, [focus, page, zoom, pdf]);

  if (failed)
    return (
      <Empty
        title="The PDF could not be shown"
        level={2}
        children={
          <p>
            Reload the page, or <a href={url}>download it</a>.
          </p>
        }
      />
    );
  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        <button
          type="button"
          className="button button-small"
          disabled={page <= 1}
          onClick={() => onPage(page - 1)}
          aria-label="Previous page of the PDF"
        >
          ←
        </button>
        <label>
          Page{" "}
          <input
            type="number"
            min={1}
            max={pages}
            value={page}
            onChange={({ target }) =>
              target.valueAsNumber >= 1 && onPage(Math.floor(target.valueAsNumber))
            }
            className="input min-h-6 w-16 py-0"
          />{" "}
          of {pdf ? pages : "…"}
        </label>
        <button
          type="button"
          className="button button-small"
          disabled={page >= pages}
          onClick={() => onPage(page + 1)}
          aria-label="Next page of the PDF"
        >
          →
        </button>
        <select
          aria-label="Zoom"
          value={zoom}
          onChange={({ target }) => setZoom(Number(target.value))}
          className="input min-h-6 py-0"
        >
          {ZOOMS.map((each) => (
            <option key={each} value={each}>
              {100 * each}%
            </option>
          ))}
        </select>
        <span className="ml-auto text-soft">{legend}</span>
      </div>
      {pdf && page !== asked && <p className="text-xs text-warn">The PDF has no page {asked}.</p>}
      <div
        ref={scroller}
        role="group"
        aria-label="The PDF"
        tabIndex={0}
        className="max-h-[calc(100vh-13rem)] min-h-64 overflow-auto border border-rule bg-wash"
      >
        {pdf ? (
          <div className="relative overflow-hidden" style={{ width: `${100 * zoom}%` }}>
            <PageCanvas pdf={pdf} page={page} zoom={zoom} />
            {/* The table reaches every cell by keyboard, so the boxes are for the pointer alone. */}
            {page === asked &&
              boxes.map(({ kind, bbox, title, onClick }, at) => (
                <span
                  key={at}
                  aria-hidden
                  data-box={kind}
                  title={title}
                  onClick={onClick}
                  className={`absolute ${BOX_STYLES[kind]}`}
                  style={styleOf(bbox)}
                />
              ))}
            {onDraw && <DrawingLayer onDraw={onDraw} />}
          </div>
        ) : (
          <p role="status" className="p-6 text-center text-soft">
            Loading the PDF…
          </p>
        )}
      </div>
    </div>
  );
}

"use client";

import type { PDFDocumentProxy, RenderTask } from "pdfjs-dist";
import { useEffect, useRef, useState } from "react";
import { NotShown, PageFrame, ZoomChoice, type ViewProps } from "./page-frame";
import { usePdf } from "./use-pdf";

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

export function PdfView({ url, page: asked, onPage, boxes, onDraw, legend }: ViewProps) {
  const { pdf, failed } = usePdf(url);
  const [zoom, setZoom] = useState(1);
  const pages = pdf?.numPages ?? 1;
  const page = Math.min(Math.max(asked, 1), pages);

  if (failed) return <NotShown what="PDF" url={url} />;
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
        <ZoomChoice zoom={zoom} onZoom={setZoom} />
        <span className="ml-auto text-soft">{legend}</span>
      </div>
      {pdf && page !== asked && <p className="text-xs text-warn">The PDF has no page {asked}.</p>}
      {pdf ? (
        <PageFrame
          label="The PDF"
          zoom={zoom}
          shown={page}
          boxes={page === asked ? boxes : []}
          onDraw={onDraw}
        >
          <PageCanvas pdf={pdf} page={page} zoom={zoom} />
        </PageFrame>
      ) : (
        <p role="status" className="min-h-64 border border-rule bg-wash p-6 text-center text-soft">
          Loading the PDF…
        </p>
      )}
    </div>
  );
}

import type { PDFDocumentProxy, RenderTask, TextLayer } from "pdfjs-dist";
import { useEffect, useRef } from "react";
import styles from "./text-layer.module.css";
import { loadPdfjs } from "./use-pdf";

/** A page as it is displayed, with its rotation, which is what boxes are fractions of. */
export function PageCanvas({
  pdf,
  page,
  zoom,
}: {
  pdf: PDFDocumentProxy;
  page: number;
  zoom: number;
}) {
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

/** The page's text, which can be selected and copied. It holds no link, form or script. */
export function PageText({ pdf, page }: { pdf: PDFDocumentProxy; page: number }) {
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const container = layer.current!;
    const sheet = container.parentElement!;
    let text: TextLayer | undefined;
    let resizes: ResizeObserver | undefined;
    let wanted = true;
    (async () => {
      const [pdfjs, source] = await Promise.all([loadPdfjs(), pdf.getPage(page)]);
      if (!wanted) return;
      const viewport = source.getViewport({ scale: 1 });
      resizes = new ResizeObserver(() => {
        const scale = (viewport.userUnit * sheet.clientWidth) / viewport.width;
        container.style.setProperty("--total-scale-factor", String(scale));
      });
      resizes.observe(sheet);
      text = new pdfjs.TextLayer({
        textContentSource: source.streamTextContent(),
        container,
        viewport,
      });
      await text.render();
    })().catch(() => {});
    return () => {
      wanted = false;
      text?.cancel();
      resizes?.disconnect();
      container.replaceChildren();
    };
  }, [pdf, page]);
  return <div ref={layer} data-text-layer className={styles.layer} />;
}

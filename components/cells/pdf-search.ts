import type { PDFDocumentProxy } from "pdfjs-dist";
import { useEffect, useState } from "react";
import type { Box } from "@/lib/scoring";
import { findSpans } from "./text-search";

export const MAX_HITS = 100;

export interface Hit {
  page: number;
  boxes: Box[];
}

interface PageText {
  pieces: string[];
  boxOf(piece: number, from: number, to: number): Box;
}

let ruler: CanvasRenderingContext2D | undefined;

/** About how far along a piece of text a character lies, as a share of its width. */
function shareOf(text: string, at: number, fontFamily: string): number {
  ruler ??= document.createElement("canvas").getContext("2d")!;
  ruler.font = `20px ${fontFamily}`;
  return ruler.measureText(text.slice(0, at)).width / (ruler.measureText(text).width || 1);
}

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<PageText> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const content = await page.getTextContent();
  const items = content.items.filter((item) => "str" in item);
  const texts = items.map(({ str }) => str.normalize("NFKC"));
  return {
    pieces: texts.map((text, at) => (items[at]!.hasEOL ? `${text}\n` : text)),
    boxOf(piece, from, to) {
      const { transform, width, height, fontName, dir } = items[piece]!;
      const [a, b, , , left, baseline] = transform as [
        number,
        number,
        number,
        number,
        number,
        number,
      ];
      const angle = Math.atan2(b, a);
      const corner = (at: number, rise: number) => {
        const share = shareOf(texts[piece]!, at, content.styles[fontName]!.fontFamily);
        const along = width * (dir === "rtl" ? 1 - share : share);
        const [x, y] = viewport.convertToViewportPoint(
          left + along * Math.cos(angle) - rise * Math.sin(angle),
          baseline + along * Math.sin(angle) + rise * Math.cos(angle),
        );
        return { x: x / viewport.width, y: y / viewport.height };
      };
      const first = corner(from, -0.25 * height);
      const last = corner(to, 0.9 * height);
      return [
        Math.min(first.x, last.x),
        Math.min(first.y, last.y),
        Math.abs(first.x - last.x),
        Math.abs(first.y - last.y),
      ];
    },
  };
}

const texts = new WeakMap<PDFDocumentProxy, Promise<PageText>[]>();

function textOf(pdf: PDFDocumentProxy, page: number): Promise<PageText> {
  if (!texts.has(pdf)) texts.set(pdf, []);
  return (texts.get(pdf)![page] ??= readPage(pdf, page));
}

export interface Findings {
  /** For each thing sought. */
  hits: Hit[][];
  /** False for a scan, in which nothing can be found. */
  hasText: boolean;
}

async function search(
  pdf: PDFDocumentProxy,
  sought: RegExp[][],
  signal: AbortSignal,
): Promise<Findings> {
  const found = sought.map((patterns) => patterns.map((): Hit[] => []));
  const isFull = () => found.every(([surest]) => !surest || surest.length === MAX_HITS);
  let hasText = false;
  for (let page = 1; page <= pdf.numPages && !isFull() && !signal.aborted; page++) {
    const { pieces, boxOf } = await textOf(pdf, page);
    hasText ||= pieces.some((piece) => piece.trim());
    sought.forEach((patterns, at) =>
      patterns.forEach((pattern, way) => {
        const hits = found[at]![way]!;
        if (hits.length === MAX_HITS) return;
        for (const spans of findSpans(pieces, pattern, MAX_HITS - hits.length)) {
          const printed = spans.filter(({ piece }) => pieces[piece]!.trim());
          hits.push({ page, boxes: printed.map(({ piece, from, to }) => boxOf(piece, from, to)) });
        }
      }),
    );
  }
  return { hits: found.map((ways) => ways.find((hits) => hits.length) ?? []), hasText };
}

/**
 * Looks through a PDF's text for several things, each with its patterns from the surest down.
 * It gives nothing until it is done. `sought` must stay the same array while it means the same.
 */
export function usePdfSearch(
  pdf: PDFDocumentProxy | undefined,
  sought: RegExp[][],
): Findings | undefined {
  const [state, setState] = useState<Findings & { sought: RegExp[][] }>();
  useEffect(() => {
    if (!pdf) return;
    const stop = new AbortController();
    void search(pdf, sought, stop.signal)
      .catch(() => ({ hits: sought.map(() => []), hasText: false }))
      .then((findings) => stop.signal.aborted || setState({ ...findings, sought }));
    return () => stop.abort();
  }, [pdf, sought]);
  return state?.sought === sought ? state : undefined;
}

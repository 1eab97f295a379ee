import type { PDFDocumentLoadingTask, PDFDocumentProxy } from "pdfjs-dist";
import { useEffect, useState } from "react";

const ASSETS = "/pdfjs/";

export const loadPdfjs = () => import("pdfjs-dist/legacy/build/pdf.mjs");

async function open(url: string): Promise<PDFDocumentLoadingTask> {
  const pdfjs = await loadPdfjs();
  pdfjs.GlobalWorkerOptions.workerSrc = `${ASSETS}pdf.worker.min.mjs`;
  return pdfjs.getDocument({
    url,
    // Only the parts of the file that the page in view needs.
    disableAutoFetch: true,
    disableStream: true,
    rangeChunkSize: 1 << 19,
    isEvalSupported: false,
    standardFontDataUrl: `${ASSETS}standard_fonts/`,
    cMapUrl: `${ASSETS}cmaps/`,
    wasmUrl: `${ASSETS}wasm/`,
    iccUrl: `${ASSETS}iccs/`,
  });
}

export function usePdf(url: string): { pdf?: PDFDocumentProxy; failed?: boolean } {
  const [state, setState] = useState<{ url: string; pdf?: PDFDocumentProxy; failed?: boolean }>();
  useEffect(() => {
    let wanted = true;
    const task = open(url);
    task
      .then(({ promise }) => promise)
      .then(
        (pdf) => wanted && setState({ url, pdf }),
        () => wanted && setState({ url, failed: true }),
      );
    return () => {
      wanted = false;
      task.then((each) => each.destroy()).catch(() => {});
    };
  }, [url]);
  return state?.url === url ? state : {};
}

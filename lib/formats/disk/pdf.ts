import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { PDFDocumentProxy } from "pdfjs-dist";

async function importPdfjs() {
  const natives = [
    [JSON, { parse: JSON.parse, stringify: JSON.stringify }],
    [Array.prototype, { push: Array.prototype.push }],
  ] as const;
  // The build for Node 20 swaps these for slow stand-ins, one of which drops an error's message. It
  // works with the real ones.
  const restore = () => natives.forEach(([target, originals]) => Object.assign(target, originals));
  const pdfjs = await import("pdfjs-dist/legacy/build/pdf.mjs").finally(restore);
  // @ts-expect-error The worker has no types. Loaded here, it is not loaded again with the first document.
  await import("pdfjs-dist/legacy/build/pdf.worker.mjs").finally(restore);
  return pdfjs;
}

let loading: ReturnType<typeof importPdfjs> | undefined;
const loadPdfjs = () => (loading ??= importPdfjs());

/** Runs a job on a PDF opened with pdf.js. */
export async function withPdf<T>(
  bytes: Uint8Array,
  use: (pdf: PDFDocumentProxy) => Promise<T>,
): Promise<T> {
  const { getDocument } = await loadPdfjs();
  const home = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
  const task = getDocument({
    // pdf.js takes ownership of the bytes that it is given.
    data: new Uint8Array(bytes),
    standardFontDataUrl: `${join(home, "standard_fonts")}/`,
    cMapUrl: `${join(home, "cmaps")}/`,
    wasmUrl: `${join(home, "wasm")}/`,
    isEvalSupported: false,
    verbosity: 0,
  });
  try {
    return await use(await task.promise);
  } finally {
    await task.destroy();
  }
}

/** Null for a file that is no readable PDF. */
export function countPages(bytes: Uint8Array): Promise<number | null> {
  return withPdf(bytes, async (pdf) => pdf.numPages).catch((error: Error) => {
    if (["InvalidPDFException", "PasswordException", "UnknownErrorException"].includes(error.name))
      return null;
    throw error;
  });
}

/** The text layer of each page, with its line breaks. A scan gives empty text. */
export function pageTexts(bytes: Uint8Array): Promise<string[]> {
  return withPdf(bytes, async (pdf) => {
    const texts: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const pieces = items.map((item) =>
        "str" in item ? item.str + (item.hasEOL ? "\n" : "") : "",
      );
      texts.push(pieces.join("").trim());
      page.cleanup();
    }
    return texts;
  });
}

import { PDFDocument } from "@cantoo/pdf-lib";

/** A PDF with one line of text on each page. */
export async function pdfOf(...pages: string[]): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  for (const text of pages) pdf.addPage().drawText(text, { x: 50, y: 700, size: 12 });
  return pdf.save();
}

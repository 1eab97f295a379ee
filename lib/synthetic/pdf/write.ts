import { degrees, PDFDocument, PDFName, type PDFPage, type PDFRef } from "@cantoo/pdf-lib";
import type { Dice } from "../dice";
import { ASCENT } from "../kit/fonts";
import type { Colour, Page } from "../kit/marks";
import type { Sheet } from "../kit/sheet";
import { isImage, type Capture, type View } from "./capture";
import { rasterize, type Bitmap } from "./raster";

const number = (value: number) => Math.round(value * 100) / 100;
const paint = (colour: Colour) =>
  `${[16, 8, 0].map((shift) => number(((colour >> shift) & 0xff) / 255)).join(" ")} rg`;

/**
 * Written as text, because pdf-lib's drawing calls make several objects a word and restate the font
 * for each.
 */
function operatorsOf({ fills, texts }: Page, pageHeight: number): string {
  const operators: string[] = [];
  const state = { colour: "", font: "" };
  const set = (key: keyof typeof state, operator: string) => {
    if (state[key] !== operator) operators.push((state[key] = operator));
  };
  for (const { x, y, width, height, colour } of fills) {
    set("colour", paint(colour));
    operators.push(
      `${number(x)} ${number(pageHeight - y - height)} ${number(width)} ${number(height)} re f`,
    );
  }
  operators.push("BT");
  for (const { text, font, x, y, height: size, colour } of texts) {
    set("colour", paint(colour));
    set("font", `/${font} ${size} Tf`);
    operators.push(
      `1 0 0 1 ${number(x)} ${number(pageHeight - y - ASCENT * size)} Tm (${text.replace(/[\\()]/g, "\\$&")}) Tj`,
    );
  }
  return `${operators.join("\n")}\nET`;
}

function setContent(page: PDFPage, operators: string): void {
  const { context } = page.doc;
  page.node.set(PDFName.of("Contents"), context.register(context.flateStream(operators)));
}

function setImage(page: PDFPage, { bytes, width, height }: Bitmap): void {
  const { context } = page.doc;
  const image = {
    Type: "XObject",
    Subtype: "Image",
    Width: width,
    Height: height,
    ColorSpace: "DeviceGray",
    BitsPerComponent: 1,
  };
  page.node.setXObject(PDFName.of("Page"), context.register(context.flateStream(bytes, image)));
  setContent(page, `${page.getWidth()} 0 0 ${page.getHeight()} 0 0 cm /Page Do`);
}

/**
 * The file has no dates and no id, and pdf-lib compresses in JavaScript, so the same sheet gives
 * the same bytes.
 */
export async function writePdf(
  sheet: Sheet,
  capture: Capture | undefined,
  views: View[],
  dice: Dice,
): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const { pageWidth, pageHeight } = sheet;
  const fonts = new Map<string, PDFRef>();
  sheet.pages.forEach((marks, at) => {
    const page = pdf.addPage(
      capture === "sideways" ? [pageHeight, pageWidth] : [pageWidth, pageHeight],
    );
    if (isImage(capture))
      return setImage(page, rasterize(marks, views[at]!, capture === "scan" ? dice : undefined));
    for (const font of new Set(marks.texts.map((text) => text.font))) {
      if (!fonts.has(font)) fonts.set(font, pdf.embedStandardFont(font).ref);
      page.node.setFontDictionary(PDFName.of(font), fonts.get(font)!);
    }
    if (capture === "rotated" || capture === "upside down")
      page.setRotation(degrees(capture === "rotated" ? 90 : 180));
    const turn = capture === "sideways" ? `0 1 -1 0 ${pageHeight} 0 cm\n` : "";
    setContent(page, turn + operatorsOf(marks, pageHeight));
  });
  return pdf.save({ useObjectStreams: false, objectsPerTick: Infinity });
}

import type { Dice } from "../dice";
import { ASCENT, widthOf } from "../kit/fonts";
import type { Colour, Page } from "../kit/marks";
import { cornersOf, type View } from "./capture";
import { outlineOf, type Outline } from "./glyphs";

const PIXELS_PER_POINT = 240 / 72;
const SPECKS = 500;

/** One bit a pixel, set for paper, as a PDF image holds it. */
export class Bitmap {
  readonly bytes: Uint8Array;
  private readonly stride: number;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.stride = Math.ceil(width / 8);
    this.bytes = new Uint8Array(this.stride * height).fill(0xff);
  }

  /**
   * Paints the pixels whose centres lie inside the polygons, given in points, by the non-zero
   * winding rule.
   */
  fill(outline: Outline, ink: boolean): void {
    const rows = new Map<number, { x: number; turn: number }[]>();
    for (const contour of outline) {
      contour.forEach((from, at) => {
        const to = contour[(at + 1) % contour.length]!;
        const y0 = from[1] * PIXELS_PER_POINT;
        const y1 = to[1] * PIXELS_PER_POINT;
        for (let row = Math.round(Math.min(y0, y1)); row < Math.round(Math.max(y0, y1)); row++) {
          const x =
            (from[0] + ((row + 0.5 - y0) / (y1 - y0)) * (to[0] - from[0])) * PIXELS_PER_POINT;
          if (!rows.has(row)) rows.set(row, []);
          rows.get(row)!.push({ x: Math.round(x), turn: y1 > y0 ? 1 : -1 });
        }
      });
    }
    for (const [row, crossings] of rows) {
      let winding = 0;
      crossings
        .sort((a, b) => a.x - b.x)
        .forEach(({ x, turn }, at) => {
          if (winding) this.span(row, crossings[at - 1]!.x, x, ink);
          winding += turn;
        });
    }
  }

  private span(row: number, from: number, to: number, ink: boolean): void {
    if (row < 0 || row >= this.height) return;
    for (let x = Math.max(0, from); x < Math.min(this.width, to); x++) {
      const at = row * this.stride + (x >> 3);
      const bit = 0x80 >> (x & 7);
      this.bytes[at] = ink ? this.bytes[at]! & ~bit : this.bytes[at]! | bit;
    }
  }
}

/** As on an office scanner, tints drop out. */
const isDark = (colour: Colour) => ((colour >> 8) & 0xff) < 0xa0;

/**
 * Draws a page in plain arithmetic: a native rasteriser's pixels would differ from machine to
 * machine.
 */
export function rasterize({ fills, texts }: Page, view: View, dirt?: Dice): Bitmap {
  const bitmap = new Bitmap(
    Math.round(view.width * PIXELS_PER_POINT),
    Math.round(view.height * PIXELS_PER_POINT),
  );
  for (const fill of fills) bitmap.fill([cornersOf(fill, view)], isDark(fill.colour));
  for (const { text, font, x, y, height: size, colour } of texts) {
    const baseline = y + ASCENT * size;
    let pen = x;
    for (const letter of text) {
      const outline = outlineOf(letter, font.endsWith("Bold"));
      const placed = outline.map((contour) =>
        contour.map(([dx, dy]) => view.place(pen + dx * size, baseline + dy * size)),
      );
      bitmap.fill(placed, isDark(colour));
      pen += widthOf(letter, font, size);
    }
  }
  for (let speck = 0; dirt && speck < SPECKS; speck++) {
    // Smaller than a decimal point, so that no speck changes a number.
    const x = dirt.amount(0, view.width);
    const y = dirt.amount(0, view.height);
    const side = dirt.amount(0.2, 0.55);
    bitmap.fill([cornersOf({ x, y, width: side, height: side }, view)], true);
  }
  return bitmap;
}

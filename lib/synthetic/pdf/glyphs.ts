import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Font } from "opentype.js";

export type Outline = [x: number, y: number][][];

const CURVE_STEPS = 3;
const fonts = new Map<boolean, { font: Font; outlines: Map<string, Outline> }>();

/** Liberation Sans comes with pdf.js and has Helvetica's widths, so a layout fits it unchanged. */
function loadFont(bold: boolean): Font {
  // Node finds no named exports in this package, and bundlers no default one.
  const require = createRequire(import.meta.url);
  const { parse } = require("opentype.js") as typeof import("opentype.js");
  const folder = join(dirname(require.resolve("pdfjs-dist/package.json")), "standard_fonts");
  return parse(
    new Uint8Array(readFileSync(join(folder, `LiberationSans-${bold ? "Bold" : "Regular"}.ttf`)))
      .buffer,
  );
}

function flatten(font: Font, letter: string): Outline {
  const outline: Outline = [];
  for (const command of font.charToGlyph(letter).getPath(0, 0, 1).commands) {
    if (command.type === "M") outline.push([]);
    const contour = outline.at(-1)!;
    if (command.type === "Q") {
      const [x, y] = contour.at(-1)!;
      for (let step = 1; step < CURVE_STEPS; step++) {
        const t = step / CURVE_STEPS;
        const u = 1 - step / CURVE_STEPS;
        const at = (from: number, via: number, to: number) =>
          u * u * from + 2 * u * t * via + t * t * to;
        contour.push([at(x, command.x1, command.x), at(y, command.y1, command.y)]);
      }
    }
    if (command.type !== "Z") contour.push([command.x, command.y]);
  }
  return outline;
}

function loaded(bold: boolean) {
  if (!fonts.has(bold)) fonts.set(bold, { font: loadFont(bold), outlines: new Map() });
  return fonts.get(bold)!;
}

export const fontOf = (bold: boolean) => loaded(bold).font;

/** A letter as polygons, in ems from the start of its baseline, with y downwards. */
export function outlineOf(letter: string, bold: boolean): Outline {
  const { font, outlines } = loaded(bold);
  if (!outlines.has(letter)) outlines.set(letter, flatten(font, letter));
  return outlines.get(letter)!;
}

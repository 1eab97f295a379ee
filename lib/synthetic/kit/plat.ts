import { BLACK, MUTED } from "./marks";
import type { Sheet } from "./sheet";

const SIDE = 132;
const SQUARES = 4;
const MARGIN = 16;

/**
 * A surveyor's grid of one section, with a spot at the given fractions of its side from the top
 * left.
 */
export function plat(sheet: Sheet, across: number, down: number): void {
  const height = SIDE + 2 * MARGIN;
  sheet.need(height);
  const x = sheet.left + (sheet.width - SIDE) / 2;
  const y = sheet.y + MARGIN;
  const step = SIDE / SQUARES;
  sheet.frame({ x: sheet.left, y: sheet.y, width: sheet.width, height });
  for (let at = 0; at < SQUARES; at++) {
    sheet.frame({ x: x + at * step, y, width: step, height: SIDE });
    sheet.frame({ x, y: y + at * step, width: SIDE, height: step });
  }
  sheet.fill({ x: x + across * SIDE - 2.5, y: y + down * SIDE - 2.5, width: 5, height: 5 }, BLACK);
  sheet.text("N", x, y - 11, { size: 8, bold: true, width: SIDE, align: "center" });
  sheet.text(
    "Spot the location on the grid. Each square is 40 acres.",
    sheet.left + 4,
    sheet.y + 4,
    {
      size: 6.5,
      colour: MUTED,
    },
  );
  sheet.y += height;
}

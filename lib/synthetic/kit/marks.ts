import type { StandardFonts } from "@cantoo/pdf-lib";

/** In points from the top left of the upright page. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `0xRRGGBB`. */
export type Colour = number;
export const BLACK = 0x000000;
export const MUTED = 0x4d4d4d;
export const RULE = 0x707070;
export const TINT = 0xeceef1;
export const WHITE = 0xffffff;

/** One line of text, whose size is its height. */
export interface TextMark extends Area {
  text: string;
  font: StandardFonts;
  colour: Colour;
}

/** All that is on a page. Rules are thin fills, and text lies above every fill. */
export interface Page {
  fills: (Area & { colour: Colour })[];
  texts: TextMark[];
  /** Boxes, blanks and checkboxes to be filled in. */
  formEntries: number;
}

/** Where a value was printed once: an area for each of its lines. */
export interface Printing {
  page: number;
  lines: (Area & { text: string })[];
}

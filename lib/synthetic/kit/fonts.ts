import { StandardFontEmbedder, StandardFonts } from "@cantoo/pdf-lib";

export type Face = "sans" | "serif" | "mono";

const FACES = {
  sans: [StandardFonts.Helvetica, StandardFonts.HelveticaBold],
  serif: [StandardFonts.TimesRoman, StandardFonts.TimesRomanBold],
  mono: [StandardFonts.Courier, StandardFonts.CourierBold],
} as const;

/** A line's box reaches this far above its baseline, in ems, and is one em high. */
export const ASCENT = 0.78;

export const fontOf = (face: Face, bold: boolean): StandardFonts => FACES[face][bold ? 1 : 0];

const advances = new Map<StandardFonts, Map<string, number>>();

/**
 * Summed letter by letter: pdf-lib's width of a whole text includes kerning, which no viewer
 * applies.
 */
export function widthOf(text: string, font: StandardFonts, size: number): number {
  if (!advances.has(font)) advances.set(font, new Map());
  const known = advances.get(font)!;
  let width = 0;
  for (const letter of text) {
    if (!known.has(letter)) {
      if (!/[ -~¡-ÿ]/.test(letter))
        throw new Error(`"${text}" cannot be printed: only Latin-1 letters can.`);
      known.set(letter, StandardFontEmbedder.for(font as never).widthOfTextAtSize(letter, 1000));
    }
    width += known.get(letter)!;
  }
  return (width * size) / 1000;
}

// Text as outlines. No font need be installed, and nobody's words ever become markup.
import { foldAccents } from "../../scoring";
import { sum } from "../../stats/sample";
import { fontOf } from "../../synthetic/pdf/glyphs";

export interface Style {
  size: number;
  colour: string;
  bold?: boolean;
}

/** A stretch that the typeface lacks is marked as left out, so that it passes for no other text. */
export function drawable(text: string, { bold = false }: Pick<Style, "bold">): string {
  const has = (letter: string) => fontOf(bold).charToGlyphIndex(letter) > 0;
  const visible = text
    .normalize()
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cf}\p{M}]/gu, "");
  return [...visible]
    .flatMap((letter) => (has(letter) ? letter : [...foldAccents(letter)]))
    .map((letter) => (has(letter) ? letter : "\n"))
    .join("")
    .replace(/\n( ?\n)*/g, "[…]");
}

function glyphsOf(text: string, style: Style) {
  const font = fontOf(style.bold ?? false);
  return [...drawable(text, style)]
    .map((letter) => font.charToGlyph(letter))
    .map((glyph) => ({ glyph, ems: glyph.advanceWidth! / font.unitsPerEm }));
}

export const widthOf = (text: string, style: Style) =>
  style.size * sum(glyphsOf(text, style).map(({ ems }) => ems));

/** With an ellipsis, if it is too long. */
export function cutTo(width: number, text: string, style: Style): string {
  if (widthOf(text, style) <= width) return text;
  let room = width - widthOf("…", style);
  const kept = [...drawable(text, style)].filter((letter) => (room -= widthOf(letter, style)) >= 0);
  return `${kept.join("").trimEnd()}…`;
}

/** On two lines at most. */
export function wrapTo(width: number, text: string, style: Style): string[] {
  const words = text.split(" ");
  const over = words.findIndex((_, at) => widthOf(words.slice(0, at + 1).join(" "), style) > width);
  const lines = over > 0 ? [words.slice(0, over), words.slice(over)] : [words];
  return lines.map((line) => cutTo(width, line.join(" "), style));
}

const COORDINATES = ["x1", "y1", "x2", "y2", "x", "y"];

/** An SVG path, from the start of the baseline. */
export function lettering(text: string, x: number, y: number, style: Style): string {
  let left = x;
  const steps: string[] = [];
  for (const { glyph, ems } of glyphsOf(text, style)) {
    for (const command of glyph.getPath(left, y, style.size).commands) {
      const at = command as unknown as Record<string, number | undefined>;
      steps.push(
        command.type + COORDINATES.flatMap((name) => at[name]?.toFixed(2) ?? []).join(" "),
      );
    }
    left += ems * style.size;
  }
  return `<path fill="${style.colour}" d="${steps.join("")}"/>`;
}

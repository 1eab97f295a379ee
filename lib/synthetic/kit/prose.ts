import { MUTED, WHITE } from "./marks";
import { LEADING, textOf, type Content, type Sheet } from "./sheet";

/** The issuer at the left and the document's title at the right, over a heavy rule. */
export function letterhead(sheet: Sheet, issuer: Content, title: string, note: Content = ""): void {
  const { left, width, y, accent } = sheet;
  const height = sheet.text(issuer, left, y, {
    size: 14,
    bold: true,
    colour: accent,
    width: width * 0.58,
  });
  sheet.text(note, left, y + height + 3, { size: 8, colour: MUTED });
  sheet.text(title, left, y + 2, { size: 11, bold: true, width, align: "right" });
  sheet.rule(y + height + 18, { weight: 1.6, colour: accent });
  sheet.y += height + 28;
}

/** A title over smaller lines, all centred. */
export function masthead(sheet: Sheet, ...lines: Content[]): void {
  lines.forEach((line, at) => {
    const style = {
      size: at ? 10 : 15,
      bold: at < 2,
      width: sheet.width,
      align: "center",
    } as const;
    sheet.y += sheet.text(line, sheet.left, sheet.y, style) + 4;
  });
  sheet.y += 8;
}

// A heading is never left alone at the foot of a page.
const ROOM_UNDER_HEADING = 80;

export function heading(sheet: Sheet, title: Content): void {
  if (!sheet.need(ROOM_UNDER_HEADING)) sheet.y += 10;
  sheet.y +=
    sheet.text(title, sheet.left, sheet.y, { size: 10.5, bold: true, colour: sheet.accent }) + 5;
}

/** A heading in white on a band, as on official forms. */
export function banner(sheet: Sheet, title: string): void {
  if (!sheet.need(ROOM_UNDER_HEADING)) sheet.y += 6;
  sheet.fill({ x: sheet.left, y: sheet.y, width: sheet.width, height: 13 }, sheet.accent);
  sheet.text(title, sheet.left + 4, sheet.y + 2.5, { size: 8, bold: true, colour: WHITE });
  sheet.y += 13;
}

/**
 * Running text, in which values may stand. Its parts follow each other as they are, so they carry
 * their own spaces.
 */
export function paragraph(sheet: Sheet, ...parts: Content[]): void {
  const size = 9;
  sheet.y += 5;
  sheet.need(sheet.heightOf(parts.map(textOf).join(""), { width: sheet.width }) + size * LEADING);
  let x = 0;
  for (const part of parts) {
    const lines = [{ text: "", x, y: sheet.y }];
    for (const word of textOf(part).split(/(?<= )/)) {
      // A full stop or comma stays with the value before it.
      if (x + sheet.measure(word.trimEnd()) > sheet.width && /^[^ .,;]/.test(word)) {
        x = 0;
        sheet.y = sheet.y + size * LEADING;
        lines.push({ text: "", x, y: sheet.y });
      }
      lines.at(-1)!.text += word;
      x += sheet.measure(word);
    }
    const areas = lines
      .filter(({ text }) => text.trim())
      .map(({ text, x, y }) => ({
        text: text.trimEnd(),
        x: sheet.left + x,
        y,
        width: sheet.measure(text.trimEnd()),
        height: size,
      }));
    for (const area of areas) sheet.text(area.text, area.x, area.y);
    if (areas.length) sheet.record(part, areas);
  }
  sheet.y += size * LEADING + 6;
}

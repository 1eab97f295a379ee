import { sum } from "../dice";
import type { Cell } from "../fields";
import { BLACK, MUTED, RULE } from "./marks";
import type { Content, Sheet } from "./sheet";

export type Entry = [label: string, value: Content, span?: number];
export type Option = [label: string, ticked: Cell<boolean>];

export const CHECKBOX = 8;

/** The evidence for a flag, set or not, is its checkbox. */
export function checkbox(sheet: Sheet, cell: Cell<boolean>, x: number, y: number): void {
  const area = { x, y, width: CHECKBOX, height: CHECKBOX };
  sheet.frame(area, BLACK);
  sheet.text(cell.text, x, y + 0.3, {
    size: 7.5,
    face: "sans",
    bold: true,
    width: CHECKBOX,
    align: "center",
  });
  sheet.record(cell, [{ ...area, text: cell.text }]);
}

export function checkboxes(
  sheet: Sheet,
  columns: number,
  options: Option[],
  { framed = false } = {},
): void {
  const height = Math.ceil(options.length / columns) * 13 + 6;
  sheet.need(height);
  options.forEach(([label, cell], at) => {
    const x = sheet.left + 4 + ((at % columns) * sheet.width) / columns;
    const y = sheet.y + 5 + Math.floor(at / columns) * 13;
    checkbox(sheet, cell, x, y);
    sheet.text(label, x + CHECKBOX + 5, y, { size: 8 });
  });
  if (framed) sheet.frame({ x: sheet.left, y: sheet.y, width: sheet.width, height });
  sheet.page.formEntries += options.length;
  sheet.y += height;
}

/**
 * Rows of boxes, each with a small caption and a typed entry. A row's width is shared out by span.
 */
export function boxes(sheet: Sheet, ...rows: Entry[][]): void {
  for (const row of rows) {
    const unit = sheet.width / sum(row, ([, , span = 1]) => span);
    const height =
      14 +
      Math.max(
        ...row.map(([, value, span = 1]) => sheet.heightOf(value, { width: span * unit - 10 })),
      );
    sheet.need(height);
    let x = sheet.left;
    for (const [label, value, span = 1] of row) {
      sheet.frame({ x, y: sheet.y, width: span * unit, height });
      sheet.text(label, x + 4, sheet.y + 2.5, { size: 6.5, colour: MUTED });
      sheet.text(value, x + 4, sheet.y + 12, { width: span * unit - 10 });
      x += span * unit;
    }
    sheet.page.formEntries += row.length;
    sheet.y += height;
  }
}

/** "Label: value" in columns. With `blanks`, each value is typed on a line, as on a paper form. */
export function pairs(
  sheet: Sheet,
  columns: number,
  entries: Entry[],
  { blanks = false } = {},
): void {
  const column = sheet.width / columns;
  const label = { size: 8, bold: !blanks };
  const indents = entries.slice(0, columns).map((_, at) => {
    const above = entries.filter((_, each) => each % columns === at);
    return 8 + Math.max(...above.map(([text]) => sheet.measure(`${text}:`, label)));
  });
  const styleAt = (at: number) => ({
    size: 8.5,
    width: column - indents[at]! - 12,
    ...(blanks && { face: "mono" as const }),
  });
  for (let first = 0; first < entries.length; first += columns) {
    const row = entries.slice(first, first + columns);
    const height = Math.max(...row.map(([, value], at) => sheet.heightOf(value, styleAt(at))));
    sheet.need(height);
    row.forEach(([text, value], at) => {
      const x = sheet.left + at * column;
      sheet.text(`${text}:`, x, sheet.y + 0.4, label);
      sheet.text(value, x + indents[at]!, sheet.y, styleAt(at));
      if (blanks)
        sheet.rule(sheet.y + height, {
          x: x + indents[at]!,
          width: styleAt(at).width,
          colour: RULE,
        });
    });
    if (blanks) sheet.page.formEntries += row.length;
    sheet.y += height + (blanks ? 6 : 3.5);
  }
  sheet.y += 3;
}

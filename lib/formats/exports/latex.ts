import { UNKNOWN } from "../../display";
import { CYRILLIC_FONT, typeset } from "./latex-text";
import type { Table } from "./tables";

// In ems of \footnotesize. The narrowest standard page, 345 pt, is 40.6 of them.
const PAGE_WIDTH = 40;
const COLUMN_GAP = 0.8;
const MAX_TEXT_WIDTH = 14;
const LINES_A_PAGE = 54;
const HEADER_LINES = 4;
const CAPTION_EMS_A_LINE = 25;
/** In ems. A wider word may break anywhere. */
const LONGEST_WORD_IN_CELL = 7;
const LONGEST_WORD_IN_CAPTION = 12;

const widest = (texts: string[]) => Math.max(0, ...texts.map((text) => typeset(text).width));

/** Each column's width, with its heading set one word a line. */
function measure({ header, rows, textColumns }: Table): number[] {
  return header.map((heading, at) => {
    const width = widest([...heading.split(" "), ...rows.map((row) => row[at]!)]);
    return textColumns.includes(at) ? Math.min(Math.ceil(width), MAX_TEXT_WIDTH) : width;
  });
}

/** Columns in groups that fit the page. Each group repeats those up to the name. */
function splitColumns({ rows, nameColumn }: Table, widths: number[]): number[][] {
  // Paper has no room for a column in which nothing is known.
  const columns = [...widths.keys()].filter(
    (at) => at <= nameColumn || rows.some((row) => row[at] !== UNKNOWN),
  );
  const repeated = columns.slice(0, nameColumn + 1);
  const widthOf = (panel: number[]) => panel.reduce((sum, at) => sum + widths[at]! + COLUMN_GAP, 0);
  const panels = [[...repeated]];
  for (const at of columns.slice(nameColumn + 1)) {
    if (widthOf([...panels.at(-1)!, at]) > PAGE_WIDTH) panels.push([...repeated]);
    panels.at(-1)!.push(at);
  }
  return panels;
}

/** Rows in groups whose panels fit one page together. */
function splitRows({ rows, textColumns }: Table, room: number): string[][][] {
  const pages: string[][][] = [[]];
  let used = 0;
  for (const row of rows) {
    const width = widest(textColumns.map((at) => row[at]!));
    // Lines that break between words are seldom full.
    const lines = width <= MAX_TEXT_WIDTH ? 1 : Math.ceil((1.3 * width) / MAX_TEXT_WIDTH);
    if (used && used + lines > room) {
      pages.push([]);
      used = 0;
    }
    pages.at(-1)!.push(row);
    used += lines;
  }
  return pages;
}

function tabular(table: Table, rows: string[][], columns: number[], widths: number[]): string {
  const { header, textColumns } = table;
  const sideOf = (at: number) => (textColumns.includes(at) ? "l" : "r");
  const heading = (at: number) => {
    const words = header[at]!.split(" ").map((word) => typeset(word).latex);
    return words.length > 1 ? `\\shortstack[${sideOf(at)}]{${words.join("\\\\")}}` : words[0]!;
  };
  const cell = (text: string, at: number) => {
    if (!textColumns.includes(at)) return typeset(text).latex;
    const { latex, width } = typeset(text);
    if (width <= widths[at]!) return latex;
    const broken = typeset(text, { breakOver: LONGEST_WORD_IN_CELL }).latex;
    return `\\parbox[t]{${widths[at]}em}{\\raggedright ${broken}\\strut}`;
  };
  const line = (cells: string[]) => `${cells.join(" & ")} \\\\`;
  return [
    `\\begin{tabular}{${columns.map(sideOf).join("")}}`,
    "\\hline",
    line(columns.map(heading)),
    "\\hline",
    ...rows.map((row) => line(columns.map((at) => cell(row[at]!, at)))),
    "\\hline",
    "\\end{tabular}",
  ].join("\n");
}

/**
 * A table to \input into any document: it needs no package. Columns that do not fit the page go
 * into a further panel, and rows onto a further page.
 */
export function toLatex(table: Table): string {
  const widths = measure(table);
  const panels = splitColumns(table, widths);
  const caption = typeset(table.caption, { breakOver: LONGEST_WORD_IN_CAPTION });
  const lines = LINES_A_PAGE - caption.width / CAPTION_EMS_A_LINE;
  const pages = splitRows(table, lines / panels.length - HEADER_LINES);
  const floats = pages.map((rows, at) =>
    [
      "\\begin{table*}",
      "\\centering",
      ...(at ? ["\\addtocounter{table}{-1}"] : []),
      `\\caption[]{\\emergencystretch=3em ${caption.latex}${at ? " (Continued.)" : ""}}`,
      "\\smallskip",
      "\\footnotesize",
      `\\setlength{\\tabcolsep}{${COLUMN_GAP / 2}em}`,
      panels.map((columns) => tabular(table, rows, columns, widths)).join("\n\\par\\medskip\n"),
      "\\end{table*}\n",
    ].join("\n"),
  );
  // LaTeX can keep only so many tables waiting for a page.
  const body = floats.join("\\clearpage\n");
  return body.includes("{wncy}") ? [...CYRILLIC_FONT, body].join("\n") : body;
}

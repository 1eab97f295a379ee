import { stringify } from "csv-stringify/sync";

type CsvValue = string | number | boolean | null | undefined;

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLines(rows: CsvValue[][]): string {
  const asText = (text: string) =>
    /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
  return stringify(rows, {
    quoted_match: /[;\t\r\n]/,
    record_delimiter: "\r\n",
    quoted_empty: false,
    cast: { boolean: String, string: asText },
  });
}

/** With a byte-order mark, without which Excel misreads UTF-8. */
export const toCsv = (rows: CsvValue[][]) => `\uFEFF${csvLines(rows)}`;

export interface Table {
  caption: string;
  header: string[];
  /** The others hold numbers, and are aligned right. */
  textColumns: number[];
  /** It and the columns before it say which row is which. */
  nameColumn: number;
  rows: string[][];
}

export const escapeMarkdown = (text: string) =>
  text.replace(/[\\`*_[\]<>|&~!$#]/g, "\\$&").replace(/\s+/g, " ");

export function toMarkdown({ caption, header, textColumns, rows }: Table): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |\n`;
  const rule = line(header.map((_, at) => (textColumns.includes(at) ? ":--" : "--:")));
  const [first, ...rest] = [header, ...rows].map((row) => line(row.map(escapeMarkdown)));
  return `${first}${rule}${rest.join("")}\n${escapeMarkdown(caption)}\n`;
}

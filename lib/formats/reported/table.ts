import { parse } from "csv-parse/sync";
import { messageOf, UserError } from "../../errors";
import { checkStorable } from "../parsing/text";

export interface Row {
  /** By column name in lower case. */
  record: Record<string, string | undefined>;
  where: string;
}

export const EXPECTED =
  "Expected a header such as Provider,Category,Overall,Short,Medium,Long,Cost_Per_Page.";

/** The ways to read a row's cells. An empty one is unknown. */
export function cellsOf({ record, where }: Row) {
  const number = (column: string, most = Number.MAX_VALUE) => {
    let text = (record[column] ?? "").replace(/^\$\s?|\s?%$/g, "");
    // A comma is a decimal mark unless it could mark thousands, which no percentage has.
    if (most === 100 || !/^[1-9]\d{0,2},\d{3}$/.test(text))
      text = text.replace(/^(\d+),(\d+)$/, "$1.$2");
    if (/^(|-|–|—|n\/?a)$/i.test(text)) return null;
    if (/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number(text) <= most) return Number(text);
    const hint = text.includes(",")
      ? "write it with a decimal point and no thousands separator"
      : most === 100
        ? "it must be a percentage"
        : "it must be a number";
    throw new UserError("bad_input", `${where}: ${column} is "${record[column]}"; ${hint}.`);
  };
  const score = (column: string) => {
    const percentage = number(column, 100);
    return percentage === null ? null : Number((percentage / 100).toPrecision(12));
  };
  const text = (column: string) =>
    checkStorable(record[column] ?? "", `${where}: ${column}`).replace(/\s+/g, " ");
  return { number, score, text };
}

/** `Cost per page ($)` is `cost_per_page`. */
const columnName = (heading: string) =>
  (heading.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_");

/**
 * The table starts at the line that names its required columns. Titles and notes may come
 * before it.
 */
export function readTable(text: string, name: string): Row[] {
  const lines = text.split(/\r\n|\n|\r/);
  const header = lines.findIndex((line) => {
    const columns = line.split(/[,;\t]/).map(columnName);
    return (
      columns.includes("provider") && (columns.includes("overall") || columns.includes("value_f1"))
    );
  });
  if (header < 0)
    throw new UserError(
      "bad_input",
      `${name} has no header with the columns Provider and Overall, or Provider and Value_F1. ${EXPECTED}`,
    );
  const columns = (headings: string[]) => {
    const names = headings.map(columnName);
    const repeated = firstRepeat(names.filter(Boolean));
    if (repeated) throw new Error(`it has two columns named ${repeated}`);
    return names;
  };
  try {
    // Blank lines stand in for the titles, so that line numbers stay.
    return parse<{ record: Row["record"]; info: { lines: number } }>(
      lines.fill("", 0, header).join("\n"),
      {
        columns,
        delimiter: /[,;\t]/.exec(lines[header]!)![0],
        skip_empty_lines: true,
        skip_records_with_empty_values: true,
        trim: true,
        info: true,
      },
    ).map(({ record, info }) => ({ record, where: `${name}, line ${info.lines}` }));
  } catch (error) {
    throw new UserError("bad_input", `${name} is not a table: ${messageOf(error)}. ${EXPECTED}`);
  }
}

export function firstRepeat(texts: string[]): string | undefined {
  const seen = new Set<string>();
  for (const text of texts) {
    if (seen.has(text)) return text;
    seen.add(text);
  }
}

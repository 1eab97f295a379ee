import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { messageOf, UserError } from "../../errors";
import { readBytes, type SourceFile } from "../disk/files";
import { decodeText } from "../parsing/text";
import type { Row, Tab, Table } from "./types";

/** Titles and notes may come before a header, so the caller says what one looks like. */
type IsHeader = (headings: string[]) => boolean;

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 100;

export const isEmptyRow = ({ cells }: Row) => cells.every((cell) => cell === "");

function parseRows(text: string, delimiter: string, name: string, skipped: number): Row[] {
  const rows: Row[] = [];
  let line = skipped + 1;
  try {
    parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(cells: string[], { lines }) {
        rows.push({ cells: cells.map((cell) => cell.trim()), where: `${name}, line ${line}` });
        line = skipped + lines + 1;
        return null;
      },
    });
  } catch (error) {
    throw new UserError(
      "bad_input",
      `${name}, line ${line} cannot be read as a row of a table: ${messageOf(error)}.`,
    );
  }
  return rows;
}

function readDelimited(file: SourceFile, isHeader: IsHeader): Table | undefined {
  const text = decodeText(readBytes(file), file.name).replace(/\r\n?/g, "\n");
  let offset = 0;
  for (const [at, line] of text.split("\n", MAX_TITLE_LINES).entries()) {
    const delimiter = DELIMITERS.find((each) =>
      isHeader(line.split(each).map((heading) => heading.replaceAll('"', "").trim())),
    );
    if (delimiter) {
      const [header, ...rows] = parseRows(text.slice(offset), delimiter, file.name, at);
      return { header: header!, rows, delimiter };
    }
    offset += line.length + 1;
  }
}

function checkFormulas({ cells, stored = {}, where }: Row): void {
  for (const [at, value] of Object.entries(stored))
    if (typeof value === "object" && "formula" in value)
      throw new UserError(
        "bad_input",
        `${where} has the formula ${cells[Number(at)]!.slice(0, 100)} with no stored value. Open the workbook in a spreadsheet program and save it, so that its formulas are worked out.`,
      );
}

function readWorkbook(workbook: NonNullable<SourceFile["workbook"]>, isHeader: IsHeader): Table[] {
  if ("fault" in workbook) throw new UserError(workbook.code, workbook.fault);
  const tabs = JSON.parse(readFileSync(workbook.path, "utf8")) as Tab[];
  return tabs.flatMap(({ name, rows: all }) => {
    // A title that is merged across the table says one thing in every cell.
    const isTitle = (cells: string[]) => cells.length > 1 && new Set(cells).size === 1;
    const start = all
      .slice(0, MAX_TITLE_LINES)
      .findIndex(({ cells }) => !isTitle(cells) && isHeader(cells));
    if (start < 0) return [];
    const [header, ...rows] = all.slice(start);
    rows.forEach(checkFormulas);
    return { header: header!, rows, tab: name };
  });
}

export const isWorkbook = (name: string) => /\.xlsx$/i.test(name);

export const isSheet = (name: string) => /\.(csv|tsv|xlsx)$/i.test(name);

/** With the kinds that must be saved as another first. */
export const isAnySheet = (name: string) =>
  isSheet(name) || /\.(xls|xlsm|xlsb|ods|numbers)$/i.test(name);

/** The table in a CSV file, or those on the tabs of a workbook that has been opened. */
export function readTables(file: SourceFile, isHeader: IsHeader): Table[] {
  if (file.workbook) return readWorkbook(file.workbook, isHeader);
  if (isWorkbook(file.name))
    throw new UserError("bad_input", `${file.name} lies among many workbooks. Name it gold.xlsx.`);
  const table = readDelimited(file, isHeader);
  return table ? [table] : [];
}

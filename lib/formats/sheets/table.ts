import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { messageOf, UserError } from "../../errors";
import { readBytes, type SourceFile } from "../files";
import { decodeText } from "../text";

/** Only a workbook has numbers and booleans. An empty cell is "". */
export type Cell = string | number | boolean;

export interface Row {
  cells: Cell[];
  /** Such as `gold.csv, line 3`. */
  where: string;
}

export interface Table {
  header: Row;
  /** Those below the header, empty ones included. */
  rows: Row[];
  /** None in a workbook. */
  delimiter?: string;
}

export interface Sheet {
  name: string;
  rows: Cell[][];
}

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

function readSheets(file: SourceFile, isHeader: IsHeader): Table | undefined {
  const sheets = JSON.parse(readFileSync(file.sheetsPath!, "utf8")) as Sheet[];
  const tables = sheets.flatMap(({ name, rows: grid }) => {
    const start = grid.slice(0, MAX_TITLE_LINES).findIndex((cells) => isHeader(cells.map(String)));
    if (start < 0) return [];
    const [header, ...rows] = grid
      .map((cells, at) => ({ cells, where: `${file.name}, sheet ${name}, row ${at + 1}` }))
      .slice(start);
    return { name, header: header!, rows };
  });
  if (tables.length > 1)
    throw new UserError(
      "bad_input",
      `${file.name} has a table on both "${tables[0]!.name}" and "${tables[1]!.name}". Keep it on one sheet.`,
    );
  return tables[0];
}

/** The table in a CSV file, or in a workbook that `withUnpacked` has opened. */
export function readTable(file: SourceFile, isHeader: IsHeader): Table | undefined {
  return file.sheetsPath ? readSheets(file, isHeader) : readDelimited(file, isHeader);
}

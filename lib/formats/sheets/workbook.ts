import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { convertBinary } from "@borgar/xlsx-convert";
import { format, getFormatInfo } from "numfmt";
import yauzl from "yauzl";
import { isUserError } from "../../errors";
import { readBytes, type SourceFile } from "../disk/files";
import { checkLimit } from "../disk/limits";

import type { Row, Stored, Tab } from "./types";

type Workbook = Awaited<ReturnType<typeof convertBinary>>;
type Worksheet = Workbook["sheets"][number];
type Shown = { text: string; stored?: Stored };

/** Excel shows 15 digits. Any more are the noise of a formula, as in 0.30000000000000004. */
const EXCEL_DIGITS = 15;
/** Excel's own short dates, which each reader's computer shows in its own order. */
const LOCAL_DATE = /^(m\/d\/yy( h:mm)?|mm-dd-yy)$/;
const DAYS_FROM_1900_TO_1904 = 1462;
/** A cell that lies far to the right, or a merged range, makes many cells of a few bytes. */
const BYTES_A_CELL = 8;

/** Excel keeps a time of day as that time on its day zero. */
function isoOf(serial: number): string {
  const text = format("yyyy-mm-dd\\Thh:mm:ss", serial);
  return serial < 1 ? text.slice(11) : text.replace("T00:00:00", "");
}

function showNumber(value: number, pattern: string, workbook: Workbook): Shown {
  const number = Number.isInteger(value) ? value : Number(value.toPrecision(EXCEL_DIGITS));
  if (/^(general|@)$/i.test(pattern)) return { text: String(number), stored: number };
  const show = (amount: number) => format(pattern, amount, { throws: false }).trim();
  if (!getFormatInfo(pattern).isDate) return { text: show(number), stored: number };
  const isFrom1904 = workbook.calculationProperties?.epoch === 1904 && value >= 1;
  const serial = isFrom1904 ? value + DAYS_FROM_1900_TO_1904 : value;
  const date = isoOf(serial);
  return { text: LOCAL_DATE.test(pattern) ? date : show(serial), stored: { date } };
}

function show({ v: value, f: formula, s: style }: Worksheet["cells"][string], workbook: Workbook) {
  if (typeof value === "number")
    return showNumber(value, workbook.styles?.[style ?? 0]?.numberFormat ?? "General", workbook);
  if (typeof value === "boolean") return { text: String(value), stored: value };
  if (typeof value === "string" || formula === undefined) return { text: (value ?? "").trim() };
  return { text: String(formula), stored: { formula: String(formula) } };
}

function placeOf(address: string): { row: number; column: number } {
  const [, letters = "", digits] = /([A-Z]+)\$?(\d+)/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits), column: column - 1 };
}

function readTab(sheet: Worksheet, workbook: Workbook, file: string): Tab {
  const rows = new Map<number, Row>();
  let cellCount = 0;
  function put(number: number, column: number, { text, stored }: Shown) {
    if (!rows.has(number))
      rows.set(number, { cells: [], where: `${file}, sheet ${sheet.name}, row ${number}` });
    const row = rows.get(number)!;
    cellCount += Math.max(1, column + 1 - row.cells.length);
    if (cellCount > 1 << 16) checkLimit("workbook", cellCount * BYTES_A_CELL, file);
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = text;
    if (stored !== undefined) (row.stored ??= {})[column] = stored;
  }

  for (const address in sheet.cells) {
    const shown = show(sheet.cells[address]!, workbook);
    const { row, column } = placeOf(address);
    if (shown.text) put(row, column, shown);
  }
  for (const range of sheet.merges ?? []) {
    const [first = "", last = first] = range.split(":");
    const shown = show(sheet.cells[first] ?? {}, workbook);
    const from = placeOf(first);
    const to = placeOf(last);
    for (let row = from.row; shown.text && row <= to.row; row++)
      for (let column = from.column; column <= to.column; column++) put(row, column, shown);
  }
  // One empty row stands for any gap.
  const numbers = [...rows.keys()].sort((a, b) => a - b);
  const withGaps = numbers.flatMap((number) =>
    rows.has(number - 1) ? rows.get(number)! : [{ cells: [], where: file }, rows.get(number)!],
  );
  return { name: sheet.name, rows: withGaps };
}

/** The library holds a whole workbook in memory, so its real size is measured first. */
async function checkSize({ path, name }: SourceFile): Promise<void> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  try {
    let bytes = 0;
    for await (const entry of zip.eachEntry()) {
      bytes += entry.uncompressedSize;
      checkLimit("workbook", bytes, name);
      // The stream fails as soon as it is longer than the zip says.
      await finished((await zip.openReadStreamPromise(entry)).resume());
    }
  } finally {
    zip.close();
  }
}

export async function readTabs(file: SourceFile): Promise<Tab[]> {
  await checkSize(file);
  const options = { cellFormulas: true, reportUnsupported: false };
  const workbook = await convertBinary(readBytes(file), file.name, options);
  const shown = workbook.sheets.filter(({ hidden }) => !hidden);
  return shown.map((sheet) => readTab(sheet, workbook, file.name));
}

/**
 * Writes a workbook's cells into a folder, from where they can be read without waiting. A fault is
 * kept until then, since nobody may need the workbook.
 */
export async function openWorkbook(
  file: SourceFile,
  folder: string,
  number: number,
): Promise<SourceFile> {
  try {
    const path = join(folder, `tabs-${number}`);
    await writeFile(path, JSON.stringify(await readTabs(file)));
    return { ...file, workbook: { path } };
  } catch (error) {
    if (isUserError(error))
      return { ...file, workbook: { code: error.code, fault: error.message } };
    const fault = `${file.name} cannot be read as an Excel workbook. Save it again as .xlsx, with no password.`;
    return { ...file, workbook: { code: "bad_input", fault } };
  }
}

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import readExcelFile from "read-excel-file/node";
import { UserError } from "../../errors";
import { withScratch, type SourceFile } from "../files";
import { checkLimit } from "../limits";
import type { Cell, Sheet } from "./table";
import { unpack } from "../unpack";

/** Excel shows 15 digits. Any more are the noise of a formula, as in 0.30000000000000004. */
const EXCEL_DIGITS = 15;

/** As ISO 8601. Excel keeps a time of day as that time on its day zero, in 1899. */
function dateText(date: Date): string {
  const text = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().slice(0, 19);
  return text.startsWith("1899-12-3") ? text.slice(11) : text.replace("T00:00:00", "");
}

function toCell(value: unknown): Cell {
  if (value instanceof Date) return dateText(value);
  if (typeof value === "number" && !Number.isInteger(value))
    return Number(value.toPrecision(EXCEL_DIGITS));
  return (value ?? "") as Cell;
}

/** The library holds a whole workbook in memory, so its real size is measured first. */
function checkSize(file: SourceFile): Promise<void> {
  return withScratch(async (folder) => {
    const parts = await unpack([{ ...file, name: `${file.name}.zip` }], folder);
    const bytes = parts.reduce((sum, { size }) => sum + size, 0);
    checkLimit("document", bytes, file.name);
  });
}

/** Writes a workbook's cells into a folder, from where they can be read without waiting. */
export async function openWorkbook(
  file: SourceFile,
  folder: string,
  number: number,
): Promise<SourceFile> {
  let sheets: Sheet[];
  try {
    await checkSize(file);
    sheets = (await readExcelFile(file.path)).map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((row) => row.map(toCell)),
    }));
  } catch (error) {
    if ((error as UserError).code === "too_large") throw error;
    throw new UserError(
      "bad_input",
      `${file.name} cannot be read as an Excel workbook. Save it again as .xlsx, with no password.`,
    );
  }
  const sheetsPath = join(folder, `sheets-${number}`);
  await writeFile(sheetsPath, JSON.stringify(sheets));
  return { ...file, sheetsPath };
}

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withScratch } from "../disk/files";
import type { Tab } from "../sheets/types";
import { readTabs } from "../sheets/workbook";
import { escapeHtml } from "./html";

function tableOf({ name, rows }: Tab): string {
  const lines = rows.map(
    ({ cells }) => `<tr>${cells.map((cell) => `<td>${escapeHtml(cell)}`).join("")}`,
  );
  return [`<h2>${escapeHtml(name)}</h2>`, "<table>", ...lines, "</table>"].join("\n");
}

/** A table for each tab that is not hidden, with its cells as they show. */
export function excelToHtml(file: Uint8Array): Promise<string> {
  return withScratch(async (folder) => {
    const path = join(folder, "workbook.xlsx");
    await writeFile(path, file);
    const tabs = await readTabs({ name: "The workbook", path, size: file.length });
    return tabs.map(tableOf).join("\n");
  });
}

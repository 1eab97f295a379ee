/** Rows as lines of text in columns. Those that hold numbers are aligned right. */
export function inColumns(rows: string[][], textColumns = [0]): string[] {
  const oneLine = rows.map((row) => row.map((cell) => cell.replace(/\s+/g, " ")));
  const widths = oneLine[0]!.map((_, at) => Math.max(...oneLine.map((row) => row[at]!.length)));
  const pad = (cell: string, at: number) =>
    textColumns.includes(at) ? cell.padEnd(widths[at]!) : cell.padStart(widths[at]!);
  return oneLine.map((row) => row.map(pad).join("  ").trimEnd());
}

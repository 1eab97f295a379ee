import { intervalText, percent } from "../../display";
import { toLatex } from "../../formats/exports/latex";
import { toCsv, toMarkdown, type Table } from "../../formats/exports/tables";
import { withoutMarks } from "../../formats/names/system-names";
import { STANDING_WORDS } from "../rankings/standing-words";
import { METRICS } from "../scores/figures";
import type { Cell, Row } from "./rows";
import { describeView, type View } from "./view";

export const TABLE_FORMATS = {
  csv: "text/csv",
  md: "text/markdown",
  tex: "application/x-tex",
} as const;
export type TableFormat = keyof typeof TABLE_FORMATS;

export const cellText = (cell: Cell) =>
  typeof cell === "number" ? cell.toFixed(1) : (cell.text ?? cell.note ?? "");

function aboutText({ organisation = "", organisationVerified, about }: Row): string {
  const name = organisationVerified ? `${organisation} (verified)` : withoutMarks(organisation);
  return [name, about].filter(Boolean).join(" · ");
}

/** What the page writes small below a figure. Apart from it, a spreadsheet reads it as a number. */
function notesText({ note, sawAnswers, tuned, cells }: Row, { columns }: View): string {
  const ofCells = cells.map(
    (cell, at) =>
      typeof cell !== "number" && cell.text && cell.note && `${columns[at]!.label}: ${cell.note}`,
  );
  return [note, sawAnswers && "saw the answers", tuned && "Tuned on test set", ...ofCells]
    .filter(Boolean)
    .join("; ");
}

interface TableColumn {
  label: string;
  text(row: Row): string | undefined;
  isText?: true;
}

export function tableOf(view: View): Table {
  const { title, rows, figure, signature, notes } = view;
  const all: TableColumn[] = [
    { label: "Rank", text: ({ rank }) => String(rank ?? "unranked") },
    { label: "System", text: ({ system }) => system?.name ?? "(withdrawn)", isText: true },
    {
      label: METRICS[figure].label,
      text: ({ score, lowerBound }) =>
        score === null ? "not reported" : `${lowerBound ? "at least " : ""}${percent(score)}`,
    },
    { label: view.rangeLabel, text: ({ interval }) => interval && intervalText(interval) },
    { label: "Rank range", text: ({ ranks }) => ranks?.join("–") },
    ...view.columns.map(({ label }, at) => ({
      label,
      text: ({ cells }: Row) => cellText(cells[at]!),
    })),
    { label: "About", text: aboutText, isText: true },
    {
      label: "Standing",
      text: ({ standing }) => standing && STANDING_WORDS[standing].label,
      isText: true,
    },
    { label: "Notes", text: (row) => notesText(row, view), isText: true },
  ];
  const columns = all.filter(({ text }, at) => at < 3 || rows.some(text));
  return {
    caption: [
      `${title}: ${describeView(view)}`,
      ...notes.map(({ text }) => text),
      ...(signature ? [`Signature ${signature}.`] : []),
    ].join(" "),
    header: columns.map(({ label }) => label),
    textColumns: columns.flatMap(({ isText }, at) => (isText ? at : [])),
    nameColumn: 1,
    rows: rows.map((row) => columns.map(({ text }) => text(row) ?? "")),
  };
}

/** CSV has no caption, so that stands in a last column, once. */
export function writeTable(table: Table, format: TableFormat): string {
  if (format !== "csv") return format === "md" ? toMarkdown(table) : toLatex(table);
  const rows = table.rows.map((row, at) => [...row, at ? "" : table.caption]);
  return toCsv([[...table.header, "About this table"], ...rows]);
}

import type { OrderBy } from "../rankings/order";
import { METRICS } from "../scores/figures";
import { barScaleOf, type BarScale } from "./bar-scale";
import { chartOf, type Chart } from "./chart";
import { originsOf, scopeOf, tableNotesOf, type Note } from "./notes";
import { columnsIn, rowsIn, type Column, type Row } from "./rows";
import type { Snapshot } from "./snapshot";

/** All that is shown of a ranking. A page, an export or a saved chart adds nothing but its form. */
export interface View {
  title: string;
  /** Which documents and systems it holds. */
  scope: string;
  /** When its figures date from. It is among the origins too. */
  date: string | undefined;
  figure: OrderBy;
  /** What that figure measures. */
  figureHelp: string;
  scale: BarScale;
  /** What the range beside a score is. */
  rangeLabel: string;
  columns: Column[];
  rows: Row[];
  /** How many rows there are on all its pages. */
  total: number;
  /** Where its figures come from. The table and the chart both need these. */
  origins: Note[];
  /** The table's notes, those among them. */
  notes: Note[];
  signature: string | null;
  chart: Chart | null;
}

export function viewOf(snapshot: Snapshot): View {
  const { benchmarkName, figure, total, chart, places, version, openQuestions } = snapshot;
  const entries = places.flatMap(({ row, filteredOut }) => (row && !filteredOut ? row.entry : []));
  const origins = originsOf(snapshot);
  const rows = rowsIn(snapshot);
  return {
    title: benchmarkName,
    scope: scopeOf(snapshot),
    date: snapshot.date,
    figure,
    figureHelp: snapshot.measure ?? METRICS[figure].help,
    scale: barScaleOf(rows),
    rangeLabel: openQuestions ? "Possible range" : "95% interval",
    columns: columnsIn(snapshot),
    rows,
    total,
    origins,
    notes: [...origins, ...tableNotesOf(snapshot)],
    signature: version?.signature ?? null,
    // A frontier would name the winners.
    chart: chart && !openQuestions ? chartOf(entries, total, chart) : null,
  };
}

/** The scope, for a reader who has no way to turn the page. */
export const describeView = ({ scope, rows, total }: View) =>
  rows.length < total ? `${scope} ${rows.length} of ${total} systems are listed.` : scope;

/** What is written below a chart that is saved. */
export function chartCaption({ scope, chart, origins }: View, title: string): string {
  return [`${title}. ${scope}`, ...chart!.notes, ...origins.map(({ text }) => text)].join(" ");
}

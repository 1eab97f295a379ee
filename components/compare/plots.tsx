import { isUncited, type Entry } from "@/lib/leaderboard/rankings/entries";
import { axisName, axisOf } from "@/lib/formats/names/tags";
import { DotPlot, type DotRow } from "@/components/charts/dot-plot";
import { MetricLabel } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { ChoiceMenu } from "@/components/ui/menu";
import { Section } from "@/components/ui/section";
import { first, varied } from "@/components/ui/url";
import { count, listed } from "@/lib/display";
import type { Comparison } from "@/lib/leaderboard/comparisons/read-comparison";
import type { SliceRow } from "@/lib/leaderboard/comparisons/slices";
import {
  isEstimate,
  METRICS,
  type Metric,
  type MetricName,
} from "@/lib/leaderboard/scores/figures";
import { seriesOf, type CompareProps } from "./props";

const EVIDENCE: MetricName[] = ["pageF1", "wordF1"];

const formatOf = (name: MetricName) => {
  const { lowerIsBetter, format }: Metric = METRICS[name];
  return lowerIsBetter && format;
};

const groupOf = (name: MetricName) => {
  if (formatOf(name)) return "Price and speed";
  return EVIDENCE.includes(name) ? "Evidence" : "Scores";
};

const isShared = ({ entries }: SliceRow, name: MetricName) =>
  entries.filter((entry) => entry && entry[name] !== null && !isUncited(entry, name)).length > 1;

function estimateNote(entries: Entry[], names: MetricName[]) {
  const estimated = entries.filter((entry) => names.some((name) => isEstimate(entry, name)));
  if (!estimated.length) return undefined;
  return `Prices are estimated from tokens for ${listed(estimated.map(({ system }) => system))}.`;
}

function figurePlots({ metrics, entries, figure }: Comparison) {
  const rowOf = (name: MetricName): DotRow => ({
    key: name,
    label: <MetricLabel name={name} />,
    values: entries.map((entry) => (isUncited(entry, name) ? null : entry[name])),
    unknown(at) {
      if (isUncited(entries[at]!, name)) return "It gives none";
      return entries[at]!.submissionId ? METRICS[name].unknown : "It is not reported";
    },
    format: formatOf(name),
  });
  // A figure in which all have zero, such as evidence that nobody gives, compares nothing.
  const told = metrics.filter((name) => entries.some((entry) => entry[name]));
  // The cards give the score and the price, so neither needs a plot to itself.
  const isNew = (names: MetricName[]) =>
    names.some((name) => name !== figure && name !== "costPerPage");
  const rowsOf = (names: MetricName[]) => (isNew(names) ? names.map(rowOf) : []);
  return ["Scores", "Evidence", "Price and speed"].map((title) => {
    const names = told.filter((name) => groupOf(name) === title);
    return { title, note: estimateNote(entries, names), rows: rowsOf(names), menu: undefined };
  });
}

function slicePlots({ comparison, here }: CompareProps) {
  const { slices, metrics, figure, entries } = comparison;
  const sliced = metrics.filter((name) => slices.some((row) => isShared(row, name)));
  const by = sliced.find((name) => name === first(here.query.by)) ?? figure;
  const rowOf = (row: SliceRow): DotRow => ({
    key: row.tag,
    label: (
      <>
        <Link href={varied(here, { tag: row.tags })} className="quiet-link">
          {row.label}
        </Link>{" "}
        {row.documents !== null && (
          <span className="aside" title="Documents">
            {count(row.documents)}
          </span>
        )}
      </>
    ),
    values: row.entries.map((entry) => (entry && !isUncited(entry, by) ? entry[by] : null)),
    unknown(at) {
      if (isUncited(entries[at]!, by)) return "It gives none";
      if (!entries[at]!.submissionId) return "It is not reported";
      return row.entries[at] ? METRICS[by].unknown : "It attempted none of these documents";
    },
    format: formatOf(by),
  });
  const choices = sliced.map((name) => ({
    label: METRICS[name].label,
    href: varied(here, { by: name === figure ? null : name }),
    chosen: name === by,
  }));
  const shared = slices.filter((row) => isShared(row, by));
  return [...new Set(shared.map(({ tag }) => axisOf(tag)))].map((axis) => ({
    title: `${METRICS[by].label} by ${axisName(axis)}`,
    note: estimateNote(entries, [by]),
    rows: shared.filter(({ tag }) => axisOf(tag) === axis).map(rowOf),
    menu: choices.length > 1 && (
      <ChoiceMenu label="Figure" choices={choices} className="button button-small print:hidden" />
    ),
  }));
}

/** A dot plot for each way of slicing the documents, and for each group of figures. */
export function Plots(props: CompareProps) {
  const series = seriesOf(props.comparison);
  const plots = [...slicePlots(props), ...figurePlots(props.comparison)].filter(
    ({ rows }) => rows.length,
  );
  return (
    <div className={`mb-0 gap-3 ${series.length <= 4 && plots.length > 1 ? "xl:columns-2" : ""}`}>
      {plots.map(({ title, note, rows, menu }) => (
        <div key={title} className="break-inside-avoid pb-3">
          <Section title={title} note={note} aside={menu}>
            <DotPlot label={title} series={series} rows={rows} />
          </Section>
        </div>
      ))}
    </div>
  );
}

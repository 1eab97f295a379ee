// A ranking's table as the few values that it shows, since they are sent to the browser too.
import { inPoints, intervalText, percent, plural } from "../../display";
import type { Range } from "../../stats/sample";
import { partialNote, zeroEvidence, type Standing } from "../rankings/entries";
import { KINDS, type Kind } from "../rankings/kinds";
import {
  CONFIDENCE_METRICS,
  METRICS,
  type ConfidenceName,
  type MetricName,
  isEstimate,
} from "../scores/figures";
import type { Snapshot, SnapshotPlace, SnapshotRow } from "./snapshot";

export interface Column {
  label: string;
  help?: string;
  figure?: MetricName | ConfidenceName;
  /** The narrower slice that it scores. */
  tag?: string;
}

/** A score in points, a figure with a note below it, or why there is none. */
export type Cell = number | { text?: string; note?: string };

export interface Row {
  rank: number | null;
  score: number | null;
  cells: Cell[];
  /** All that follows is missing once a cited run is withdrawn. */
  system?: { id: string; name: string; slug: string; kind: Kind };
  runId?: string;
  organisation?: string;
  organisationVerified?: true;
  about?: string;
  ranks?: Range;
  /** Only where it differs between rows. */
  standing?: Standing;
  sawAnswers?: true;
  tuned?: true;
  lowerBound?: true;
  /** Its 95% interval or, while questions are open, what it could score. */
  interval?: Range;
  /** That it is a mean or partial, or what its authors report. */
  note?: string;
}

type RowEntry = SnapshotRow["entry"];
type Figures = Pick<
  RowEntry,
  | MetricName
  | "uncited"
  | "submissionId"
  | "costSpread"
  | "costReported"
  | "costCoverage"
  | "estimatedShare"
>;

function costNote(entry: Figures, name: MetricName): string | undefined {
  const { costSpread, costReported, costCoverage } = entry;
  const estimated = isEstimate(entry, name) ? "estimated" : undefined;
  if (name !== "costPerPage") return estimated;
  if (costReported) return "as reported";
  if (costSpread) return "from a total";
  const part = costCoverage && costCoverage < 1 && `on ${Math.floor(100 * costCoverage)}%`;
  return [estimated, part].filter(Boolean).join(" ");
}

const unknownCell = ({ submissionId }: Figures) => ({
  note: submissionId ? "none" : "not reported",
});

export function metricCell(entry: Figures, name: MetricName): Exclude<Cell, number> {
  const uncited: string[] = entry.uncited ?? zeroEvidence(entry);
  if (uncited.includes(name)) return { note: "none given" };
  if (entry[name] === null)
    return name.startsWith("cost") && entry.costPerPage === null
      ? { note: "no price" }
      : unknownCell(entry);
  const note = costNote(entry, name);
  return { text: METRICS[name].format(entry[name]), ...(note && { note }) };
}

function cellsOf({ entry, groups, confidence }: SnapshotRow, snapshot: Snapshot): Cell[] {
  const groupCells = groups.map((cell) => {
    if (!cell) return { note: "not reported" };
    return cell.attempted === 0 ? { note: "skipped" } : Number(inPoints(cell.score));
  });
  const confidenceCells = snapshot.confidence.map((name, at) => {
    const cell = confidence?.[at];
    if (!cell) return unknownCell(entry);
    const text = CONFIDENCE_METRICS[name].format(cell.value);
    return cell.isReported && entry.submissionId ? { text, note: "as reported" } : { text };
  });
  return [
    ...groupCells,
    ...snapshot.metrics.map((name) => metricCell(entry, name)),
    ...confidenceCells,
  ];
}

function aboutOf({
  kind,
  category,
  standing,
  reasoning,
  note,
  attempts,
  openWeights,
}: RowEntry): string {
  return [
    kind === "other" ? standing !== "baseline" && category : KINDS[kind].label,
    openWeights && kind !== "open" && "open weights",
    reasoning &&
      reasoning !== "off" &&
      (reasoning === "on" ? "reasoning" : `${reasoning} reasoning`),
    note,
    attempts !== null && plural(attempts, "attempt"),
  ]
    .filter(Boolean)
    .join(" · ");
}

function noteOf(entry: RowEntry, { figure }: Snapshot): string {
  const { repeats, repeatRange, submissionId } = entry;
  const spread = repeatRange ? ` (${intervalText(repeatRange)})` : "";
  const reported = submissionId && entry.reported?.[figure];
  return [
    repeats && `mean of ${repeats} runs${spread}`,
    partialNote(entry) ?? (reported && `reported ${percent(reported)}`),
  ]
    .filter(Boolean)
    .join(", ");
}

const asShown = (fraction: number) => Number(`${inPoints(fraction)}e-2`);

function rowOf(place: SnapshotPlace, snapshot: Snapshot, showsStanding: boolean): Row {
  const { rank, row } = place;
  const score = place.score && asShown(place.score);
  if (!row) return { rank, score, cells: columnsIn(snapshot).map(() => ({})) };
  const { entry } = row;
  const { id, system: name, systemSlug: slug, kind, rankRange, submissionId, standing } = entry;
  const interval = entry.possible ?? entry.interval;
  const note = noteOf(entry, snapshot);
  return {
    rank,
    score,
    cells: cellsOf(row, snapshot),
    system: { id, name, slug, kind },
    about: aboutOf(entry),
    ...(rankRange && rankRange[0] !== rankRange[1] && { ranks: rankRange }),
    ...((showsStanding || ["verified", "self-reported", "run-here"].includes(standing)) && {
      standing,
    }),
    ...(entry.organisation && { organisation: entry.organisation }),
    ...(entry.organisationVerified && { organisationVerified: true }),
    ...(entry.sawAnswers && { sawAnswers: true }),
    ...(entry.tuned && { tuned: true }),
    ...(submissionId && { runId: submissionId }),
    ...(!entry.exact && { lowerBound: true }),
    ...(interval && { interval: interval.map(asShown) as Range }),
    ...(note && { note }),
  };
}

/** Those after the score. */
export function columnsIn({ groups, metrics, confidence }: Snapshot): Column[] {
  const figures = { ...METRICS, ...CONFIDENCE_METRICS };
  const figureColumns = [...metrics, ...confidence].map((figure) => {
    const { label, help } = figures[figure];
    return { label, help, figure };
  });
  return [...groups, ...figureColumns];
}

export function rowsIn(snapshot: Snapshot): Row[] {
  const places = snapshot.places.filter(({ listed }) => listed);
  const standings = new Set(places.flatMap(({ row }) => row?.entry.standing ?? []));
  standings.delete("self-reported");
  return places.map((place) => rowOf(place, snapshot, standings.size > 1));
}

import { comparable } from "../../stats/ranks";
import { documentsOf, partsOf } from "../comparisons/slices";
import { METRICS, type MetricName } from "../scores/figures";
import { summaryOf } from "../scores/runs";
import type { Place } from "./read-system";

const FIGURES: MetricName[] = [
  "valueF1",
  "perfectRate",
  "precision",
  "recall",
  "wordF1",
  "pageF1",
  "completeness",
  "validRate",
];
const MIN_DOCUMENTS_TO_NAME = 5;

/** A system against the others in one figure, or on one slice. */
export interface Strength {
  /** A slice's tag, or a figure's name. */
  key: string;
  kind: "slice" | "figure";
  label: string;
  /** As a sentence names it. */
  phrase: string;
  documents: number | null;
  score: number;
  /** Of the other systems that have a figure there. */
  median: number;
  best: number;
  rank: number;
  of: number;
}

function against(score: number | null | undefined, others: (number | null | undefined)[]) {
  const known = others.filter((other) => typeof other === "number").sort((a, b) => b - a);
  if (typeof score !== "number" || !known.length || !(score || known[0])) return undefined;
  const middle = (known.length - 1) / 2;
  return {
    score,
    median: (known[Math.floor(middle)]! + known[Math.ceil(middle)]!) / 2,
    best: known[0]!,
    rank: 1 + known.filter((other) => comparable(other) > comparable(score)).length,
    of: known.length + 1,
  };
}

/** Every slice and figure in which it can be set against others. What it skipped is left out. */
export function strengthsOf({ standings, ranking, entry, run, rivals, figure }: Place): Strength[] {
  const scoreOf = (figures: ReturnType<typeof ranking.within>) =>
    figures?.attempted === 0 ? null : figures?.[figure];
  const slices = partsOf(standings.catalog, ranking.slice).flatMap((value): Strength[] => {
    const part = standings.catalog.slice([value.tag]);
    const own = run ? summaryOf(standings.benchmark, run, part) : ranking.within(entry, part);
    const standing = against(
      scoreOf(own),
      rivals.map((rival) => scoreOf(ranking.within(rival, part))),
    );
    if (!standing) return [];
    const phrase = `on ${documentsOf(value)}`;
    return [
      {
        key: value.tag,
        kind: "slice",
        label: value.label,
        phrase,
        documents: own!.documents,
        ...standing,
      },
    ];
  });
  const figures = FIGURES.filter((name) => name !== figure).flatMap((name): Strength[] => {
    const standing = against(
      entry[name],
      rivals.map((rival) => rival[name]),
    );
    if (!standing) return [];
    const { label } = METRICS[name];
    return [
      {
        key: name,
        kind: "figure",
        label,
        phrase: `in ${label.toLowerCase()}`,
        documents: null,
        ...standing,
      },
    ];
  });
  return [...slices, ...figures];
}

/** Where it ranks highest and lowest; among equal ranks, where it is furthest from the median. */
export function extremesOf(strengths: Strength[]) {
  const placeOf = ({ rank, of }: Strength) => (rank - 1) / (of - 1);
  const leadOf = ({ score, median }: Strength) => score - median;
  const sorted = strengths
    .filter(({ documents }) => (documents ?? Infinity) >= MIN_DOCUMENTS_TO_NAME)
    .sort((a, b) => placeOf(a) - placeOf(b) || leadOf(b) - leadOf(a));
  return sorted.length > 1 ? { strongest: sorted[0]!, weakest: sorted.at(-1)! } : undefined;
}

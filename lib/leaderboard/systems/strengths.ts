import { inPoints } from "../../display";
import { comparable } from "../../stats/ranks";
import { documentsOf, partsOf } from "../comparisons/slices";
import { isPartial, isUncited } from "../rankings/entries";
import { MIN_DOCUMENTS_TO_NAME } from "../scores/catalog";
import { METRICS, type MetricName } from "../scores/figures";
import { summaryOf } from "../scores/runs";
import type { Place } from "./place";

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

/** A system against the others in one figure, or on one slice. */
export interface Strength {
  /** A slice's tag, or a figure's name. */
  key: string;
  kind: "slice" | "figure";
  label: string;
  /** As a sentence names it. */
  phrase: string;
  documents: number | null;
  /** It skipped none of the documents, and they are enough to make a claim about. */
  isTelling: boolean;
  score: number;
  /** Of the other systems that have a figure there. */
  median: number;
  best: number;
  rank: number;
  of: number;
  /** How many others have the same figure. */
  tied: number;
  /** Most of the others give no evidence, so their median is none. */
  isRare?: boolean;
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
    tied: known.filter((other) => comparable(other) === comparable(score)).length,
  };
}

/** Every slice and figure in which it can be set against others. What it skipped is left out. */
export function strengthsOf({
  standings,
  ranking,
  entry,
  run,
  rivals,
  figure,
  unsettled,
}: Place): Strength[] {
  if (unsettled) return [];
  const scoreOf = (figures: ReturnType<typeof ranking.within>) =>
    figures?.attempted === 0 ? null : figures?.[figure];
  const slices = partsOf(standings.catalog, ranking.slice).flatMap((value): Strength[] => {
    const part = value.slice;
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
        isTelling:
          !isPartial(own!) &&
          (own!.documents ?? Infinity) >= MIN_DOCUMENTS_TO_NAME &&
          own!.documents !== ranking.slice.positions.length,
        ...standing,
      },
    ];
  });
  const figures = FIGURES.filter((name) => name !== figure && !isUncited(entry, name)).flatMap(
    (name): Strength[] => {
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
          isRare: !standing.median && rivals.some((rival) => isUncited(rival, name)),
          isTelling: !isPartial(entry) && (entry.documents ?? Infinity) >= MIN_DOCUMENTS_TO_NAME,
          ...standing,
        },
      ];
    },
  );
  return [...slices, ...figures];
}

/** A claim needs a rank that differs from its overall one by this share of the field. */
const CLEAR_GAP = 0.1;

/**
 * Where it ranks highest, of the places where it is above the median, and lowest, of those where it
 * is below. Neither is named unless it stands out from its overall rank, and from the other places.
 */
export function extremesOf(strengths: Strength[], overall: Pick<Strength, "rank" | "of">) {
  const placeOf = ({ rank, of }: typeof overall) => (rank - 1) / (of - 1);
  const leadOf = ({ score, median }: Strength) =>
    Number(inPoints(score)) - Number(inPoints(median));
  const telling = strengths.filter(({ isTelling }) => isTelling);
  if (telling.length < 2) return {};
  /** The one that lies furthest from the top (1) or from the bottom (-1). */
  function furthest(way: 1 | -1): Strength | undefined {
    const gapOf = (each: Strength) => comparable(way * (placeOf(each) - placeOf(overall)));
    const [first, second] = telling.toSorted((a, b) => gapOf(b) - gapOf(a)) as [Strength, Strength];
    return gapOf(first) >= comparable(CLEAR_GAP) && gapOf(first) > gapOf(second)
      ? first
      : undefined;
  }
  const best = furthest(-1);
  const worst = furthest(1);
  return {
    // Where most score nothing, a little is above the median and still no strength.
    strongest: best && leadOf(best) > 0 && best.score >= best.best / 2 ? best : undefined,
    weakest: worst && leadOf(worst) < 0 ? worst : undefined,
  };
}

import { inPoints } from "../../display";
import { comparable } from "../../stats/ranks";
import { documentsOf, partsOf } from "../comparisons/slices";
import { type Attempts, isPartial, isUncited } from "../rankings/entries";
import { MIN_DOCUMENTS_TO_NAME, type Part } from "../scores/catalog";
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
  const isTelling = (attempts: Attempts) =>
    !isPartial(attempts) && (attempts.documents ?? Infinity) >= MIN_DOCUMENTS_TO_NAME;

  function onSlice(part: Part): Strength | [] {
    const { tag: key, label, slice } = part;
    const own = run ? summaryOf(standings.benchmark, run, slice) : ranking.within(entry, slice);
    const others = rivals.map((rival) => scoreOf(ranking.within(rival, slice)));
    const standing = against(scoreOf(own), others);
    if (!standing) return [];
    const phrase = `on ${documentsOf(part)}`;
    const isWhole = own!.documents === ranking.slice.positions.length;
    return {
      key,
      kind: "slice",
      label,
      phrase,
      isTelling: isTelling(own!) && !isWhole,
      ...standing,
    };
  }

  function inFigure(key: MetricName): Strength | [] {
    const others = rivals.map((rival) => rival[key]);
    const standing = against(entry[key], others);
    if (!standing || key === figure || isUncited(entry, key)) return [];
    const { label } = METRICS[key];
    const phrase = `in ${label.toLowerCase()}`;
    const isRare = !standing.median && rivals.some((rival) => isUncited(rival, key));
    return { key, kind: "figure", label, phrase, isRare, isTelling: isTelling(entry), ...standing };
  }

  return [
    ...partsOf(standings.catalog, ranking.slice).flatMap(onSlice),
    ...FIGURES.flatMap(inFigure),
  ];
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

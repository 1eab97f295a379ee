// The usual questions about a board, answered from the entries in view.
import { MIN_DOCUMENTS_TO_NAME } from "../scores/catalog";
import { inPoints, perThousand } from "../../display";
import { comparable } from "../../stats/ranks";
import type { Board } from "../rankings/board";
import { costDoubt, isPartial, type Entry } from "../rankings/entries";
import type { MetricName } from "../scores/figures";

const CLOSE = 0.02;
const LONG = "length:long";

export interface Highlight {
  question: string;
  metric: MetricName;
  value: number;
  unit: string;
  winner: Entry;
  /** How many others have just the same figure. */
  tied: number;
  /** How many show the same figure, and are behind all the same. */
  barely: number;
  /** How many more the documents cannot tell from it. */
  close?: number;
}

/** Of entries that tie, the one that the ranking puts first is named. */
function best(
  entries: Entry[],
  valueOf: (entry: Entry) => number | null | undefined,
  shown: (value: number) => string = inPoints,
  sign = 1,
) {
  const known = entries.flatMap((entry) =>
    valueOf(entry) ? { entry, value: valueOf(entry)! } : [],
  );
  const [top] = known.toSorted((a, b) => sign * (comparable(b.value) - comparable(a.value)));
  if (!top) return undefined;
  const alike = known.filter(({ value }) => shown(value) === shown(top.value));
  const equal = alike.filter(({ value }) => comparable(value) === comparable(top.value));
  const barely = alike.length - equal.length;
  return { winner: top.entry, value: top.value, tied: equal.length - 1, barely };
}

const LEADS = {
  valueF1: "Most accurate",
  perfectRate: "Most perfect documents",
  passRate: "Most fields passed",
};

/**
 * A run that skipped documents wins nothing, nor does one that its authors leave unranked, or
 * that was tuned on these documents.
 */
export function highlightsOf({
  standings,
  ranking,
  slice,
  ranked,
  matching,
  figure,
  unsettled,
}: Board): Highlight[] {
  const entries = matching.filter(
    (entry) => ranked.includes(entry) && !isPartial(entry) && !entry.tuned,
  );
  const leader = best(entries, (entry) => entry[figure]);
  if (!leader || unsettled) return [];
  // A second figure may part equals, and then they have ranks of their own.
  const sharing = entries.filter((entry) => !ranking.order(entry, leader.winner)).length - 1;
  leader.barely += leader.tied - sharing;
  leader.tied = sharing;
  if (ranking.isLevel(leader.winner))
    leader.tied = entries.filter((entry) => ranking.isLevel(entry)).length - 1;
  const [range] = ranking.withCertainty([leader.winner]).map(({ rankRange }) => rankRange);
  const tuned = matching.filter((entry) => entry.tuned && entry[figure]! >= leader.value).length;
  const unfiltered = entries.length + tuned === ranked.length;
  const close = range && unfiltered ? Math.max(0, range[1] - 1 - leader.tied - tuned) : 0;

  const trails = matching.some((entry) => isPartial(entry) && entry[figure]! > leader.value);
  const untuned = matching.some((entry) => entry.tuned) ? ", without tuning" : "";
  const near = entries.filter((entry) => leader.value - entry[figure]! <= CLOSE + 1e-9);
  const long = standings.catalog
    .parts(slice, "length")
    .find(
      ({ tag, documents }) => tag === LONG && (documents ?? Infinity) >= MIN_DOCUMENTS_TO_NAME,
    )?.slice;
  const bestIn = (metric: MetricName) => best(entries, (entry) => entry[metric]);
  const price = (entry: Entry) => (costDoubt(entry) ? null : entry.costPerPage);
  const time = (entry: Entry) => entry.latencySeconds;
  const cards: [question: string, MetricName, unit: string, ReturnType<typeof best> | false][] = [
    [
      "Cheapest within 2 points",
      "costPerPage",
      `per 1,000 pages${near.some(costDoubt) ? ", of those with a price" : ""}`,
      best(near, price, perThousand, -1),
    ],
    [LEADS.valueF1, "valueF1", "of values", figure === "perfectRate" && bestIn("valueF1")],
    [
      "Most perfect records",
      "perfectRecords",
      "have no mistake",
      ranking.thenBy === "perfectRecords" && bestIn("perfectRecords"),
    ],
    [
      "Best on long documents",
      figure,
      "over 50 pages",
      long && best(entries, (entry) => ranking.within(entry, long)?.[figure]),
    ],
    ["Best at pointing to its values on the page", "wordF1", "word evidence", bestIn("wordF1")],
    [
      LEADS.perfectRate,
      "perfectRate",
      "have no mistake",
      figure === "valueF1" && bestIn("perfectRate"),
    ],
    [
      "Most valid documents",
      "validRate",
      "fit their schema",
      figure === "passRate" && bestIn("validRate"),
    ],
    [
      "Fastest within 2 points",
      "latencySeconds",
      `a document${near.every(time) ? "" : ", of those that were timed"}`,
      best(near, time, (value) => value.toFixed(1), -1),
    ],
  ];
  const others = cards.flatMap(([question, metric, unit, found]) =>
    found ? { question, metric, unit, ...found } : [],
  );
  const question = LEADS[figure] + (trails ? ", of the complete runs" : "") + untuned;
  return [{ question, unit: "", metric: figure, ...leader, close }, ...others].slice(0, 4);
}

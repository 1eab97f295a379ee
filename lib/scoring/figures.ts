import type { Counts, GroundingCounts, ReturnedCounts, RulebookName } from "./types";

export const DOCUMENT_STATUSES = ["scored", "missing", "failed", "unparseable", "late"] as const;
export type DocumentStatus = (typeof DOCUMENT_STATUSES)[number];

/** The figures that a board can be ranked by. */
export const RANK_BY = ["valueF1", "perfectRate"] as const;
export type RankBy = (typeof RANK_BY)[number];

/** All that the figures need to know of one document of one run. */
export interface DocumentResult extends Counts {
  status: DocumentStatus;
  valid: boolean;
  exact: boolean;
  valueF1: number;
  /** A result stored by an earlier release has none. */
  returned?: ReturnedCounts;
  /** The cells of critical fields, if either side has any. */
  critical?: Counts["cells"];
  costUsd: number | null;
  /** The cost comes from tokens and list prices. */
  costEstimated?: true;
  latencyMs: number | null;
  pages: number | null;
}

export function f1Of({ correct, expected, predicted }: Counts["cells"]): number {
  return expected + predicted === 0 ? 1 : (2 * correct) / (expected + predicted);
}

function groundingF1(counts: GroundingCounts | null): number | null {
  return counts && (2 * counts.hits) / (counts.expected + counts.claims);
}

const ratio = (part: number, whole: number) => (whole ? part / whole : null);

function mean<T>(items: T[], valueOf: (item: T) => number | null): number | null {
  let total = 0;
  let count = 0;
  for (const item of items) {
    const value = valueOf(item);
    if (value === null) continue;
    total += value;
    count++;
  }
  return ratio(total, count);
}

function pooled<T>(
  items: T[],
  part: (item: T) => number,
  whole: (item: T) => number,
): number | null {
  const sum = (valueOf: (item: T) => number) =>
    items.reduce((total, item) => total + valueOf(item), 0);
  return ratio(sum(part), sum(whole));
}

type ValueOf<T = number | null> = (result: DocumentResult) => T;

export interface Figure {
  label: string;
  help: string;
  /** Why there is none, when there is none. */
  unknown: string;
  /** A fraction, dollars or seconds. Less of the last two is better. */
  unit: "share" | "dollars" | "seconds";
  /** It is the mean of this, over the documents that do not give null. */
  mean?: ValueOf;
  /** Or it is the sum of the first over the sum of the second. */
  ratio?: readonly [part: ValueOf<number>, whole: ValueOf<number>];
  /**
   * What a board with hidden answers gives of it: nothing, unless this says so. Ask first what an
   * upload that answers a single document would learn from it.
   */
  whenHidden?: "rounded" | "exact";
  /** Only these scoring rules give it. */
  rulebook?: RulebookName;
  /** The API gives it and other figures rest on it, but no table has a column for it. */
  unlisted?: true;
  /** Only a benchmark that asks for it has it. Its board and its CSV then show it unasked. */
  rare?: true;
}

const passed = (result: DocumentResult) => (result.valid ? (result.fields?.passed ?? 0) : 0);
const fields = (result: DocumentResult) => result.fields?.total ?? 0;

const isAttempted = ({ status }: DocumentResult) => status !== "missing";
const isCosted = (result: DocumentResult) => isAttempted(result) && result.costUsd !== null;
const isPriced = (result: DocumentResult) => isCosted(result) && !!result.pages;

const NO_DOCUMENTS = "Nothing in this slice gives this figure";
const NO_COST = "The run states no cost, or its pages are unknown";

/** Every figure of a run. Summaries, the API, columns and hidden boards all follow this table. */
export const FIGURES = {
  valueF1: {
    label: "Accuracy",
    help: "Value F1: the harmonic mean of precision and recall over a document's values, averaged over documents. A missing document scores zero.",
    unknown: NO_DOCUMENTS,
    unit: "share",
    mean: (result) => result.valueF1,
    whenHidden: "rounded",
  },
  // Never where answers are hidden: it tells whether all of one document's cells are right.
  perfectRate: {
    label: "Perfect documents",
    help: "The share of documents in which every value is right.",
    unknown: "It is not given where the answers are hidden",
    unit: "share",
    mean: (result) => Number(result.valueF1 === 1),
  },
  // Nor this: a document may have a single record.
  perfectRecords: {
    label: "Perfect records",
    help: "The share of the ground truth's list records in which every value is right, over all documents together.",
    unknown: "The ground truth has no records here, or the answers are hidden",
    unit: "share",
    ratio: [
      (result) => result.perfectRecords ?? 0,
      (result) => (result.perfectRecords === undefined ? 0 : result.records.expected),
    ],
  },
  // Nor this: a document may have a single critical cell.
  criticalF1: {
    label: "Critical fields",
    help: "Value F1 over the fields that are marked as critical, averaged over the documents that have any.",
    unknown: "No field is marked as critical",
    unit: "share",
    mean: ({ critical }) => (critical ? f1Of(critical) : null),
    rare: true,
  },
  precision: {
    label: "Precision",
    help: "Correct cells as a share of those predicted, averaged over documents.",
    unknown: NO_DOCUMENTS,
    unit: "share",
    mean: ({ cells, valueF1 }) => ratio(cells.correct, cells.predicted) ?? valueF1,
    whenHidden: "rounded",
  },
  recall: {
    label: "Recall",
    help: "Correct cells as a share of those in the ground truth, averaged over documents.",
    unknown: NO_DOCUMENTS,
    unit: "share",
    mean: ({ cells, valueF1 }) => ratio(cells.correct, cells.expected) ?? valueF1,
    whenHidden: "rounded",
  },
  wordF1: {
    label: "Word evidence",
    help: "How well a system points to its values on the page: F1 of cells that are correct and cited with a box at IoU 0.5 or more, over documents whose ground truth has boxes.",
    unknown: "The ground truth has no boxes here",
    unit: "share",
    mean: (result) => groundingF1(result.word),
    whenHidden: "rounded",
  },
  pageF1: {
    label: "Page evidence",
    help: "How well a system names its values' pages: F1 of cells that are correct and cited on the right page, over documents whose ground truth has pages.",
    unknown: "The ground truth has no pages here",
    unit: "share",
    mean: (result) => groundingF1(result.page),
    whenHidden: "rounded",
  },
  completeness: {
    label: "Completeness",
    help: "The share of the ground truth's list records that were found: more than half of a record's cells are correct.",
    unknown: "The ground truth has no records here",
    unit: "share",
    mean: ({ records }) => ratio(records.found, records.expected),
    whenHidden: "rounded",
  },
  validRate: {
    label: "Valid documents",
    help: "The share of documents whose prediction parses and conforms to the schema.",
    unknown: NO_DOCUMENTS,
    unit: "share",
    mean: (result) => Number(result.valid),
    whenHidden: "rounded",
  },
  passRate: {
    label: "Fields passed",
    help: "Fields passed, of all fields. A list is one field, and an invalid document passes none.",
    unknown: "Only the declared scoring rules have a pass rate",
    unit: "share",
    ratio: [passed, fields],
    whenHidden: "rounded",
    rulebook: "declared",
  },
  validPassRate: {
    label: "Fields passed, valid only",
    help: "The pass rate over valid documents only.",
    unknown: "No document is valid",
    unit: "share",
    ratio: [passed, (result) => (result.valid ? fields(result) : 0)],
    whenHidden: "rounded",
    rulebook: "declared",
  },
  costPerPage: {
    label: "$ per 1,000 pages",
    help: "The mean of each document's cost per page, times 1,000. Costs are self-reported, or marked as estimated.",
    unknown: NO_COST,
    unit: "dollars",
    mean: (result) => (isPriced(result) ? result.costUsd! / result.pages! : null),
    whenHidden: "exact",
  },
  // Nor this: a submitter chooses the costs, so it would spell out any document's correct cells.
  costPerCorrect: {
    label: "$ per 1,000 correct values",
    help: "Total cost over correct values, times 1,000, for the documents that state a cost. Costs are self-reported, or marked as estimated.",
    unknown: "The run states no cost, has no correct cell, or the answers are hidden",
    unit: "dollars",
    ratio: [
      (result) => (isCosted(result) ? result.costUsd! : 0),
      (result) => (isCosted(result) ? result.cells.correct : 0),
    ],
  },
  billPerPage: {
    label: "Bill per 1,000 pages",
    help: "Total cost over total pages, which is what a bill scales with.",
    unknown: NO_COST,
    unit: "dollars",
    ratio: [
      (result) => (isPriced(result) ? result.costUsd! : 0),
      (result) => (isPriced(result) ? result.pages! : 0),
    ],
    whenHidden: "exact",
    unlisted: true,
  },
  costCoverage: {
    label: "Documents with a cost",
    help: "The share of attempted documents that have a cost.",
    unknown: "No document was attempted",
    unit: "share",
    mean: (result) => (isAttempted(result) ? Number(isCosted(result)) : null),
    whenHidden: "exact",
    unlisted: true,
  },
  estimatedShare: {
    label: "Estimated costs",
    help: "The share of the costs that are estimated from tokens and list prices, and not stated.",
    unknown: "The run has no cost",
    unit: "share",
    mean: (result) => (isCosted(result) ? Number(!!result.costEstimated) : null),
    whenHidden: "exact",
    unlisted: true,
  },
  latencySeconds: {
    label: "Time a document",
    help: "Mean seconds a document, as the run states them.",
    unknown: "The run states no latency",
    unit: "seconds",
    mean: (result) =>
      isAttempted(result) && result.latencyMs !== null ? result.latencyMs / 1000 : null,
    whenHidden: "exact",
  },
} as const satisfies Record<string, Figure>;

export type FigureName = keyof typeof FIGURES;
export const FIGURE_NAMES = Object.keys(FIGURES) as FigureName[];

/** The names of the figures that have the given traits. */
export type FigureWith<Traits> = {
  [Name in FigureName]: (typeof FIGURES)[Name] extends Traits ? Name : never;
}[FigureName];

export const figureOf = (name: FigureName): Figure => FIGURES[name];

/** A value for each figure. */
export const byFigure = <T>(valueOf: (figure: Figure, name: FigureName) => T) =>
  Object.fromEntries(FIGURE_NAMES.map((name) => [name, valueOf(FIGURES[name], name)])) as Record<
    FigureName,
    T
  >;

/** The figures that are shares of what is right. */
export const SCORE_NAMES = FIGURE_NAMES.filter(
  (name) => figureOf(name).unit === "share" && !figureOf(name).unlisted,
);

export type RareFigure = FigureWith<{ rare: true }>;

/** The figures that only some benchmarks have. */
export const RARE_FIGURES = FIGURE_NAMES.filter((name) => figureOf(name).rare) as RareFigure[];

type DocumentScore = Exclude<
  FigureWith<{ unit: "share"; mean: unknown }>,
  FigureWith<{ unlisted: true }>
>;

/** The scores that each document has by itself. */
export const DOCUMENT_SCORES = Object.fromEntries(
  SCORE_NAMES.map((name) => [name, figureOf(name).mean]).filter(([, mean]) => mean),
) as { [Name in DocumentScore]: (typeof FIGURES)[Name]["mean"] };

/** Scores are fractions, costs are dollars, and what is undefined is null. */
export interface Summary extends Record<FigureName, number | null> {
  documents: number;
  attempted: number;
  /** False when any document's score is a lower bound. */
  exact: boolean;
}

/**
 * The figures of a slice. Sums depend on their order in the last digit, so callers pass documents
 * in id order.
 */
export function summarize(results: DocumentResult[]): Summary {
  return {
    documents: results.length,
    attempted: results.filter(isAttempted).length,
    ...byFigure((figure) =>
      figure.mean ? mean(results, figure.mean) : pooled(results, ...figure.ratio!),
    ),
    exact: results.every((result) => result.exact),
  };
}

/** The share of a run's documents that must state a cost for it to stand for the whole run. */
export const MIN_COST_COVERAGE = 0.9;

const statedCost = (costUsd: number | null) => ({ costUsd, costEstimated: undefined });

/**
 * Spreads a run's total cost over its attempted documents by pages, if too few of them state a
 * cost. A document of unknown length counts as one of average length. `run` is all that was
 * answered: documents that are not scored, for want of gold, take their share too.
 */
export function spreadCost<T extends DocumentResult>(
  results: T[],
  totalUsd: number | null,
  run?: { matched: number; meanPages: number | null },
): { results: T[]; spread: boolean } {
  const attempted = results.filter((result) => result.status !== "missing");
  const costed = attempted.filter((result) => result.costUsd !== null && !result.costEstimated);
  if (totalUsd === null || costed.length / attempted.length >= MIN_COST_COVERAGE)
    return { results, spread: false };
  const usual = mean(attempted, (result) => result.pages || null) ?? 1;
  const scored = attempted.reduce((total, result) => total + (result.pages || usual), 0);
  const pages =
    run && run.matched > attempted.length
      ? Math.max(scored, run.matched * (run.meanPages ?? usual))
      : scored;
  const share = (result: T) =>
    result.status === "missing" ? null : (totalUsd * (result.pages || usual)) / pages;
  return {
    results: results.map((result) => ({ ...result, ...statedCost(share(result)) })),
    spread: true,
  };
}

/** Each attempted document costs its pages. One of unknown length counts as one page. */
export const atPagePrice = (results: DocumentResult[], usd: number): DocumentResult[] =>
  results.map((result) => {
    const pages = result.pages || 1;
    return result.status === "missing" ? result : { ...result, pages, ...statedCost(usd * pages) };
  });

/** An answer that took longer than the limit counts as none, but is still paid for. */
export function withinTimeLimit<T extends DocumentResult>(
  result: T,
  limitSeconds: number | null | undefined,
): T {
  const isLate =
    result.status === "scored" && (result.latencyMs ?? 0) > 1000 * (limitSeconds ?? Infinity);
  if (!isLate) return result;
  const { cells, word, page, records, fields, critical } = result;
  return {
    ...result,
    status: "late",
    valid: false,
    exact: true,
    valueF1: 0,
    cells: { correct: 0, expected: cells.expected, predicted: 0 },
    critical: critical?.expected
      ? { correct: 0, expected: critical.expected, predicted: 0 }
      : undefined,
    returned: undefined,
    word: word && { hits: 0, expected: word.expected, claims: 0 },
    page: page && { hits: 0, expected: page.expected, claims: 0 },
    records: { found: 0, expected: records.expected },
    perfectRecords: result.perfectRecords && 0,
    fields: fields && { passed: 0, total: fields.total },
  };
}

import type { Counts, GroundingCounts, ReturnedCounts } from "./types";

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
  latencyMs: number | null;
  pages: number | null;
}

/** Scores are fractions, costs are dollars, and what is undefined is null. */
export interface Summary {
  documents: number;
  attempted: number;
  valueF1: number | null;
  /** The share of documents whose value F1 is 1. */
  perfectRate: number | null;
  /** Value F1 over the fields that the schema marks `x-critical`. */
  criticalF1: number | null;
  precision: number | null;
  recall: number | null;
  wordF1: number | null;
  pageF1: number | null;
  completeness: number | null;
  validRate: number | null;
  passRate: number | null;
  /** The pass rate over valid documents only. */
  validPassRate: number | null;
  costPerPage: number | null;
  costPerCorrect: number | null;
  /** Total cost over total pages, which is what a bill scales with. */
  billPerPage: number | null;
  /** The share of attempted documents that state a cost. */
  costCoverage: number | null;
  latencySeconds: number | null;
  /** False when any document's score is a lower bound. */
  exact: boolean;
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

/**
 * The scores that are a mean over documents. A document that gives null is left out of that mean.
 */
export const DOCUMENT_SCORES = {
  valueF1: (result) => result.valueF1,
  perfectRate: (result) => Number(result.valueF1 === 1),
  criticalF1: ({ critical }) => (critical ? f1Of(critical) : null),
  precision: ({ cells, valueF1 }) => ratio(cells.correct, cells.predicted) ?? valueF1,
  recall: ({ cells, valueF1 }) => ratio(cells.correct, cells.expected) ?? valueF1,
  wordF1: (result) => groundingF1(result.word),
  pageF1: (result) => groundingF1(result.page),
  completeness: ({ records }) => ratio(records.found, records.expected),
  validRate: (result) => Number(result.valid),
} satisfies Record<string, (result: DocumentResult) => number | null>;

const passed = (result: DocumentResult) => (result.valid ? (result.fields?.passed ?? 0) : 0);
const fields = (result: DocumentResult) => result.fields?.total ?? 0;

/** The scores that are one sum over documents divided by another. */
export const POOLED_SCORES = {
  passRate: [passed, fields],
  validPassRate: [passed, (result: DocumentResult) => (result.valid ? fields(result) : 0)],
} as const;

/**
 * The figures of a slice. Sums depend on their order in the last digit, so callers pass documents
 * in id order.
 */
export function summarize(results: DocumentResult[]): Summary {
  const attempted = results.filter((result) => result.status !== "missing");
  const costed = attempted.filter((result) => result.costUsd !== null);
  const paged = costed.filter((result) => result.pages);
  const cost = (result: DocumentResult) => result.costUsd!;
  return {
    documents: results.length,
    attempted: attempted.length,
    valueF1: mean(results, DOCUMENT_SCORES.valueF1),
    perfectRate: mean(results, DOCUMENT_SCORES.perfectRate),
    criticalF1: mean(results, DOCUMENT_SCORES.criticalF1),
    precision: mean(results, DOCUMENT_SCORES.precision),
    recall: mean(results, DOCUMENT_SCORES.recall),
    wordF1: mean(results, DOCUMENT_SCORES.wordF1),
    pageF1: mean(results, DOCUMENT_SCORES.pageF1),
    completeness: mean(results, DOCUMENT_SCORES.completeness),
    validRate: mean(results, DOCUMENT_SCORES.validRate),
    passRate: pooled(results, ...POOLED_SCORES.passRate),
    validPassRate: pooled(results, ...POOLED_SCORES.validPassRate),
    costPerPage: mean(paged, (result) => cost(result) / result.pages!),
    costPerCorrect: pooled(costed, cost, (result) => result.cells.correct),
    billPerPage: pooled(paged, cost, (result) => result.pages!),
    costCoverage: ratio(costed.length, attempted.length),
    latencySeconds: mean(attempted, (result) =>
      result.latencyMs === null ? null : result.latencyMs / 1000,
    ),
    exact: results.every((result) => result.exact),
  };
}

/** The share of a run's documents that must state a cost for it to stand for the whole run. */
export const MIN_COST_COVERAGE = 0.9;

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
  const costed = attempted.filter((result) => result.costUsd !== null);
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
    results: results.map((result) => ({ ...result, costUsd: share(result) })),
    spread: true,
  };
}

/** Each attempted document costs its pages. One of unknown length counts as one page. */
export const atPagePrice = (results: DocumentResult[], usd: number): DocumentResult[] =>
  results.map((result) => {
    const pages = result.pages || 1;
    return result.status === "missing" ? result : { ...result, pages, costUsd: usd * pages };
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
    fields: fields && { passed: 0, total: fields.total },
  };
}

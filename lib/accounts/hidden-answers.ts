// What may be told of a benchmark whose answers are hidden: rounded figures on one fixed partition,
// and nothing but what can be worked out from those.
import { axisOf } from "../formats/names/tags";
import { byFigure, type Summary } from "../scoring";
import { boundedDifference, boundedInterval } from "../stats/bounded";
import { SIGNIFICANCE } from "../stats/ranks";
import { gapOverRuns, widen, type RunEffect } from "../stats/repeats";
import type { Range } from "../stats/sample";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import type { Viewer } from "./viewer";

const MIN_IN_A_DOMAIN = 10;
export const POOLED_DOMAINS = "domain:(other)";

/** The only slices are the domains of at least ten documents, and the rest pooled. */
export function partition<T extends { tags: string[] }>(documents: T[]): T[] {
  const domains = documents.map(
    ({ tags }) => tags.find((tag) => axisOf(tag) === "domain") ?? POOLED_DOMAINS,
  );
  const sizeOf = (domain: string) => domains.filter((each) => each === domain).length;
  const large = new Set(
    [...new Set(domains)].filter((domain) => sizeOf(domain) >= MIN_IN_A_DOMAIN),
  );
  // The figures of a pool of one would be that document's own.
  const hasPool = large.size > 0 && domains.filter((domain) => !large.has(domain)).length > 1;
  const pool = hasPool ? [POOLED_DOMAINS] : [];
  return documents.map((document, at) => ({
    ...document,
    tags: large.has(domains[at]!) ? [domains[at]!] : pool,
  }));
}

/**
 * To a tenth of a point. Adding zero drops the sign of a negative zero, which would tell on which
 * side the figure lay.
 */
export const roundScore = (figure: number) => Math.round(figure * 1000) / 1000 + 0;

const roundRange = (range: Range | null) => range && (range.map(roundScore) as Range);

/** Only what the table of figures allows is carried over. */
export function roundSummary(summary: Summary): Summary {
  const { documents, attempted, exact } = summary;
  const figures = byFigure(({ whenHidden }, name) => {
    const value = whenHidden ? summary[name] : null;
    return value && whenHidden === "rounded" ? roundScore(value) : value;
  });
  return { documents, attempted, ...figures, exact };
}

export const intervalOfRounded = (
  score: number | null,
  documents: number,
  effects: RunEffect[] = [],
) => (score === null ? null : roundRange(widen(boundedInterval(score, documents), score, effects)));

const P_BOUNDS = [0.01, SIGNIFICANCE, 1];

export function differenceOfRounded(
  a: number,
  b: number,
  documents: number,
  effects: RunEffect[] = [],
) {
  const { interval, p } = gapOverRuns(boundedDifference(a, b, documents), a - b, effects);
  return {
    difference: roundScore(a - b),
    interval: roundRange(interval),
    p: P_BOUNDS.find((bound) => p <= bound)!,
  };
}

/**
 * Remembers who has been let in to the answers, so that their entries say so even after they leave.
 */
export async function noteAnswersSeen(
  { account }: Viewer,
  { id: benchmarkId }: Benchmark,
): Promise<void> {
  if (!account?.id) return;
  await db().answersSeen.createMany({
    data: { benchmarkId, userId: account.id },
    skipDuplicates: true,
  });
}

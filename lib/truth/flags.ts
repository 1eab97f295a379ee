// The one way to read decisions, so that all agree on which of them count.
import { reviewersOf } from "../accounts/access";
import { policyOf } from "../accounts/policy";
import type { ListInfo } from "../benchmarks/open-questions";
import { readValue } from "../store/chunks";
import { db, type Transaction } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import type { StoredFlag, StoredQuestions } from "./cells";

export async function readFlags(
  benchmarkId: string,
  document: string,
  { withClosed = false } = {},
): Promise<StoredFlag[]> {
  const flags = await db().flag.findMany({
    where: { benchmarkId, document, closedIn: withClosed ? undefined : null },
    include: {
      reviews: {
        where: {
          OR: [{ flag: { closedIn: { not: null } } }, { reviewer: reviewersOf(benchmarkId) }],
        },
      },
    },
    orderBy: { id: "asc" },
  });
  return flags.map(({ closedIn, ...flag }) => ({ ...flag, isClosed: closedIn !== null }));
}

export async function readQuestions(
  benchmarkId: string,
  document: string,
  list: Pick<ListInfo, "key"> | null | undefined,
): Promise<StoredQuestions> {
  return {
    questions: list ? await readValue(list.key) : undefined,
    flags: await readFlags(benchmarkId, document),
  };
}

/** The documents that have a flag, open or closed. */
export async function flaggedDocuments(benchmarkId: string): Promise<Set<string>> {
  const rows = await db().flag.groupBy({ by: "document", where: { benchmarkId } });
  return new Set(rows.map(({ document }) => document));
}

/** What a task needs in order to show a document's questions as one reviewer has them. */
export async function reviewingOf(
  { benchmark, lists }: { benchmark: Benchmark; lists: Map<string, ListInfo> },
  document: string,
  reviewerId: string,
) {
  const stored = await readQuestions(benchmark.id, document, lists.get(document));
  return { ...stored, policy: policyOf(benchmark), reviewerId };
}

export interface Activity {
  /** Changes with every report and every decision that counts. */
  stamp: string;
  /** How many of its open flags have such a decision. */
  decided: number;
}

/** By document, for those that have open flags. */
export async function activityOf(
  benchmarkId: string,
  tx: Transaction = db(),
): Promise<Map<string, Activity>> {
  const reviewers = await tx.user.findMany({
    where: reviewersOf(benchmarkId),
    select: { id: true },
  });
  const rows = await tx.$queryRaw<(Activity & { document: string })[]>`
    SELECT f.document, count(DISTINCT r."flagId")::int AS decided,
      md5(string_agg(concat(f.id, r."reviewerId", r."createdAt"), '' ORDER BY f.id, r."reviewerId")) AS stamp
    FROM "Flag" f LEFT JOIN "Review" r
      ON r."flagId" = f.id AND r."reviewerId" = ANY(${reviewers.map(({ id }) => id)})
    WHERE f."benchmarkId" = ${benchmarkId} AND f."closedIn" IS NULL GROUP BY f.document`;
  return new Map(rows.map(({ document, ...activity }) => [document, activity]));
}

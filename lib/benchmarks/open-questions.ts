import { setImmediate as letOthersRun } from "node:timers/promises";
import { reviewersOf } from "../accounts/access";
import type { Check } from "../gold/check";
import type { QuestionSummary } from "../gold/question";
import { cacheOf } from "../runtime/cache";
import { stampOf } from "../stamp";
import { db } from "../store/client";
import { checkFormat, editsFormat, summaryFormat } from "../store/formats";
import type { Benchmark } from "../store/generated/client";
import type { DocumentInfo, VersionInfo } from "./versions";

const LISTS_AT_A_TIME = 100;

export interface ListInfo {
  key: string;
  draftKey: string | null;
  summary: QuestionSummary;
}

type Lists = Map<string, ListInfo>;

async function readLists(benchmarkId: string): Promise<Lists> {
  const lists: Lists = new Map();
  for (const row of await db().questionList.findMany({ where: { benchmarkId } })) {
    const { document, key, draftKey, summary } = row;
    lists.set(document, { key, draftKey, summary: summaryFormat.unpack(summary) });
    if (lists.size % LISTS_AT_A_TIME === 0) await letOthersRun();
  }
  return lists;
}

const cached = cacheOf<Lists>("question lists", 20);

/** By document. They change only with the benchmark's revision. */
export function questionListsOf({ id, revision }: Benchmark): Promise<Lists> {
  return cached([id], () => readLists(id), revision);
}

/** `turn` is raised by every write, so that none is lost to another. */
export async function readCheck(benchmarkId: string): Promise<{ check: Check; turn: number }> {
  const row = await db().check.findUnique({ where: { benchmarkId } });
  if (row) return { check: checkFormat.unpack(row.state), turn: row.turn };
  return { check: { seed: benchmarkId, basis: "", draws: [], documents: [] }, turn: 0 };
}

/** Draws say nothing of other documents, or of other rules. */
export function basisOf(
  version: Pick<VersionInfo, "rulebook" | "timeLimitSeconds">,
  documents: Pick<DocumentInfo, "name" | "schemaKey">[],
): string {
  const scored = documents.map(({ name, schemaKey }) => [name, schemaKey]);
  return stampOf([version.rulebook, version.timeLimitSeconds, scored]);
}

export const SAMPLE_SIZE = 30;

/** Of the values on which all agreed, how many were drawn and checked, and how many were wrong. */
export async function sampleResult(benchmarkId: string) {
  const reviews = await db().review.findMany({
    where: {
      flag: { benchmarkId, source: "sample" },
      OR: [{ flag: { closedIn: { not: null } } }, { reviewer: reviewersOf(benchmarkId) }],
    },
    // The latest decision settles a cell.
    orderBy: { createdAt: "desc" },
    distinct: "flagId",
    select: { edits: true },
  });
  const wrong = reviews.filter(({ edits }) => editsFormat.unpack(edits)[0]!.kind !== "confirm");
  return { checked: reviews.length, wrong: wrong.length };
}

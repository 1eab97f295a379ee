import { setImmediate as letOthersRun } from "node:timers/promises";
import { policyOf } from "../accounts/policy";
import { outlookOf, type Contestant, type Outlook } from "../gold/outlook";
import type { QuestionSummary } from "../gold/question";
import { cacheOf } from "../cache";
import { db } from "../store/client";
import { summaryFormat } from "../store/formats";
import type { Benchmark } from "../store/generated/client";
import type { VersionInfo } from "./versions";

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

/**
 * What open questions could still do to some runs' scores on some documents. Undefined if none is
 * open there, or if the benchmark scores only what is settled.
 */
export async function openOutcome(
  benchmark: Benchmark,
  version: VersionInfo | null,
  documents: { name: string; weight: number }[],
  runs: Contestant[],
): Promise<Outlook | undefined> {
  if (!version || !policyOf(benchmark).scoresDrafts) return undefined;
  const lists = await questionListsOf(benchmark);
  const weighed = documents.map(({ name, weight }) => ({
    weight,
    summary: lists.get(name)?.summary,
  }));
  const outlook = outlookOf(weighed, runs);
  return outlook.open ? outlook : undefined;
}

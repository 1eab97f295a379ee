import { policyOf } from "../accounts/policy";
import { slicesOf } from "../group-by";
import { cacheOf } from "../runtime/cache";
import { readChunks } from "../store/chunks";
import type { Benchmark, Version } from "../store/generated/client";
import { questionListsOf } from "./open-questions";
import { runTask } from "./run-task";
import { scoredDocumentsOf } from "./versions";

const DOCUMENTS_AT_A_TIME = 20;

export const UNCHECKED_DRAFT =
  "The ground truth was drafted by a vote of the systems, and some places where they differ are still unsettled. A combination is a vote too, so it would only be marking its own work.";

async function hasDraft(version: Pick<Version, "id">): Promise<boolean> {
  const documents = (await scoredDocumentsOf(version)).filter(({ erased }) => !erased);
  for (const batch of slicesOf(documents, DOCUMENTS_AT_A_TIME)) {
    const stored = await readChunks(batch.map(({ contentKey }) => contentKey));
    if (await runTask("isAnyDrafted", { contents: [...stored.values()] }, { lane: "large" }))
      return true;
  }
  return false;
}

const cached = cacheOf<boolean>("versions with drafts", 200);

/** Where drafts are scored at once, each disagreement is a question until someone answers it. */
export async function hasOpenDraft(benchmark: Benchmark): Promise<boolean> {
  if (!policyOf(benchmark).scoresDrafts || !benchmark.drafts) return false;
  const lists = await questionListsOf(benchmark);
  return [...lists.values()].some(({ summary }) => summary.stakes.length > 0);
}

/**
 * Whether a vote of the systems settled any ground truth that no person has looked at. In a contest
 * a majority settles a drafted value for good, and finding one takes a reading of every document.
 */
export function restsOnUncheckedDraft(benchmark: Benchmark, version: Pick<Version, "id">) {
  if (policyOf(benchmark).scoresDrafts) return hasOpenDraft(benchmark);
  return cached([version.id], () => hasDraft(version));
}

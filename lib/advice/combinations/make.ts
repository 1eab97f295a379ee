import { appendFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { requireAccount, visibleSubmissions } from "../../accounts/access";
import { policyOf } from "../../accounts/policy";
import type { Viewer } from "../../accounts/viewer";
import {
  hasOpenDraft,
  restsOnUncheckedDraft,
  UNCHECKED_DRAFT,
} from "../../benchmarks/unchecked-draft";
import { documentsOf, type DocumentInfo } from "../../benchmarks/versions";
import { listed } from "../../display";
import { UserError } from "../../errors";
import { withScratch } from "../../formats/disk/files";
import { groupBy } from "../../group-by";
import type { Entry } from "../../leaderboard/rankings/entries";
import { findRuns } from "../../leaderboard/rankings/find-runs";
import type { Standings } from "../../leaderboard/rankings/standings";
import { MAX_COMPARED } from "../../leaderboard/scores/figures";
import { nameRuns } from "../../leaderboard/scores/run-names";
import { loadRuns, resultsOf, type Run } from "../../leaderboard/scores/runs";
import { db } from "../../store/client";
import type { Submission } from "../../store/generated/client";
import { createCombination } from "../../submissions/create-combination";
import { checkQuota } from "../../submissions/quota";
import { admitUpload, discardUpload, receiveUpload } from "../../submissions/receive";
import { onBehalfOf } from "../../workers/caller";
import { runTask } from "../run-task";
import { batchesOf } from "./batches";
import type { StatedCost } from "./tasks";

const MAX_NAME_LENGTH = 100;
const MAX_IN_ADVICE = 10;

export const nameOf = (members: Pick<Entry, "system">[]) =>
  members.map(({ system }) => system).join(" + ");

export const isCombination = ({ submission }: Run) => submission.combines.length > 0;

/** What the board takes a run's document to cost. Undefined where its files decide. */
function costOf(run: Run, entry: Entry, { position, pages }: DocumentInfo): StatedCost {
  const [result] = position === null ? [] : resultsOf(run, [position]);
  const price = entry.costReported ? entry.costPerPage : run.submission.pagePrice;
  if (price !== null)
    return { costUsd: price * (result?.pages || pages || 1), costEstimated: undefined };
  return result && { costUsd: result.costUsd, costEstimated: result.costEstimated };
}

async function writeCombination(path: string, standings: Standings, runs: Run[], entries: Entry[]) {
  const version = standings.version!;
  await writeFile(path, "");
  for await (const batch of batchesOf(runs, await documentsOf(version), "schemaKey")) {
    const documents = batch.map(({ document, stored, predictions }) => ({
      schema: stored,
      predictions,
      costs: runs.map((run, at) => costOf(run, entries[at]!, document)),
    }));
    const input = { rulebook: version.rulebook, documents };
    await appendFile(path, (await runTask("combineDocuments", input, { lane: "large" })).join(""));
  }
  return { name: "combination.jsonl", path, size: (await stat(path)).size };
}

/**
 * Makes a private run of the vote of some runs that the viewer may see. A tie goes to the first.
 * Asking again for the same gives the same run.
 */
export async function combineRuns(viewer: Viewer, ids: string[]) {
  const account = requireAccount(viewer).id;
  if (ids.length < 2 || ids.length > MAX_COMPARED || new Set(ids).size < ids.length)
    throw new UserError("bad_request", `ids: give from 2 to ${MAX_COMPARED} different runs.`);
  const { benchmark, standings, runs } = await findRuns(viewer, ids, undefined, "seeDetail");
  if (runs.some(isCombination))
    throw new UserError(
      "conflict",
      "A combination cannot be combined: its systems would vote twice.",
    );
  await admitUpload(viewer, benchmark.slug);
  await checkQuota(viewer, benchmark);
  if (await restsOnUncheckedDraft(benchmark, standings.version!))
    throw new UserError("conflict", UNCHECKED_DRAFT);

  const ranking = standings.overall;
  const entries = runs.map((run) => ranking.entryOf(run));
  const upload = await withScratch(async (scratch) => {
    const write = () => writeCombination(join(scratch, "combined"), standings, runs, entries);
    const file = await onBehalfOf({ account }, write);
    return receiveUpload(viewer, benchmark.slug, [file]);
  });
  const members = runs.map(({ submission }) => submission);
  return createCombination(viewer, benchmark, members, {
    uploadId: upload.id,
    system: nameOf(entries).slice(0, MAX_NAME_LENGTH).toWellFormed(),
    notes: `The vote of ${listed(nameRuns(entries))}. A tie goes to the earliest of them.`,
  }).finally(() => discardUpload(upload.id));
}

/** The newest combinations that the viewer has made on a board, and that are scored. */
export async function madeCombinations(viewer: Viewer, { benchmark, version }: Standings) {
  if (!viewer.account || !version || !policyOf(benchmark).showsDetail) return [];
  const submissions = await db().submission.findMany({
    where: {
      ...visibleSubmissions(viewer),
      benchmarkId: benchmark.id,
      combines: { isEmpty: false },
    },
    include: { profile: true },
    orderBy: { createdAt: "desc" },
    take: MAX_IN_ADVICE,
  });
  if (!submissions.length || (await hasOpenDraft(benchmark))) return [];
  const madeOf = ({ id, combines }: Submission) => (combines[0] ? combines.join() : id);
  const newest = [...groupBy(submissions, madeOf).values()].map((same) => same[0]!);
  return loadRuns(newest, version);
}

import {
  can,
  findBenchmark,
  notFound,
  ownedSubmissions,
  visibleSubmissions,
} from "../accounts/access";
import { policyOf } from "../accounts/policy";
import type { Viewer } from "../accounts/viewer";
import { documentsOf, versionInReview } from "../benchmarks/versions";
import { systemKeyOf } from "../formats/names/system-names";
import { toStorable } from "../formats/parsing/text";
import { db } from "../store/client";
import { deleteSubmission } from "./change";
import { detailsStamp } from "./details";

/** Where strangers compete, each looks after their own runs, and there is no list of outputs. */
async function findShared(viewer: Viewer, slug: string) {
  const benchmark = await findBenchmark(viewer, slug);
  if (policyOf(benchmark).isContest) throw notFound("page");
  return benchmark;
}

/** Each system's newest run, whether or not it could be scored. */
export async function listOutputs(viewer: Viewer, slug: string) {
  const benchmark = await findShared(viewer, slug);
  const version = await versionInReview(benchmark);
  const runs = await db().submission.findMany({
    where: {
      benchmarkId: benchmark.id,
      // A combination that was dropped among the outputs is listed, with the reason that it is none.
      NOT: { combines: { isEmpty: false }, publishNote: null },
      OR: [{ visibility: "public" }, { publishOnceDone: true }, ownedSubmissions(viewer)],
    },
    include: {
      owner: { select: { name: true } },
      scorings: {
        where: { versionId: version.id, current: true },
        select: { status: true, error: true, reading: { select: { matched: true } } },
      },
    },
    orderBy: { createdAt: "asc" },
  });
  const newest = new Map(runs.map((run) => [systemKeyOf(run.system), run]));
  const outputs = [...newest.values()].map(({ scorings: [scoring], ...run }) => ({
    id: run.id,
    system: run.system,
    sentBy: run.owner?.name,
    sentAt: run.createdAt,
    isRunHere: run.isRunHere,
    pagePrice: run.pagePrice,
    matched: scoring?.reading?.matched,
    error: scoring?.error ?? run.publishNote,
    mayEdit: can.edit(viewer, { ...run, benchmark }),
    stamp: detailsStamp(run),
  }));
  return { benchmark, version, outputs, documents: (await documentsOf(version)).length };
}

/** Deletes the runs that a run's system has on the benchmark, but none that is kept private. */
export async function removeOutputs(viewer: Viewer, slug: string, id: string): Promise<void> {
  const { id: benchmarkId } = await findShared(viewer, slug);
  const runs = await db().submission.findMany({
    where: {
      ...visibleSubmissions(viewer),
      benchmarkId,
      profile: { submissions: { some: { id: toStorable(id), benchmarkId } } },
    },
    orderBy: { createdAt: "asc" },
  });
  if (!runs.length) throw notFound("submission");
  // Any one of a group of repeats takes the others along.
  const groups = new Map(runs.map((run) => [run.repeatGroup || run.id, run]));
  for (const run of groups.values()) await deleteSubmission(viewer, run.id, { repeats: true });
}

import {
  can,
  findSubmission,
  notFound,
  ownedSubmissions,
  visibleSubmissions,
} from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import type { VersionInfo } from "../../benchmarks/versions";
import { markFleeting } from "../../runtime/fleeting";
import { db } from "../../store/client";
import type { Submission } from "../../store/generated/client";
import { keptFiles } from "../../store/kept-files";
import { problemsFormat } from "../../store/formats";
import { newestReading } from "../../store/readings";
import { reasonToHold } from "../../submissions/screening";
import { confidenceOf } from "../confidence/pooled";
import type { SliceQuery } from "../scores/query";
import { loadMean } from "../scores/load-mean";
import { loadRuns, summaryOf, type Run } from "../scores/runs";
import { getStandings, type Standings } from "../rankings/standings";

/**
 * After an upgrade, the live version cannot score a new run. It then waits for the next, which is
 * under way.
 */
async function findScoring(submissionId: string, version: VersionInfo) {
  const select = {
    id: true,
    status: true,
    error: true,
    reading: { select: { matched: true, problems: true } },
  } as const;
  const where = { submissionId, current: true };
  const scoring = await db().scoring.findFirst({
    where: { ...where, versionId: version.id },
    select,
  });
  if (scoring?.status !== "failed" || version.status !== "live") return scoring;
  const next = await db().scoring.findFirst({
    where: { ...where, status: { not: "failed" }, version: { status: "pending" } },
    select,
  });
  return next ? { ...next, status: "scoring" as const } : scoring;
}

/** A submission against one version of its benchmark. `run` is there once it is scored. */
export async function readSubmission(viewer: Viewer, id: string, query: SliceQuery) {
  const found = await findSubmission(viewer, id);
  const standings = await getStandings(found.benchmark, query);
  const version = standings.version!;
  const scoring = await findScoring(id, version);
  const reading = scoring?.reading ?? (await newestReading(found.uploadId));
  if (!scoring || !reading) throw notFound("submission");
  // It is published at the moment when its scoring ends, which may lie between the two reads.
  const submission =
    found.publishOnceDone && scoring.status === "scored" ? await findSubmission(viewer, id) : found;
  const [run] = scoring.status === "scored" ? await loadRuns([submission], version) : [];
  const job =
    run || scoring.status === "failed"
      ? null
      : await db().job.findUnique({ where: { id: scoring.id } });
  if (job) markFleeting();
  const slice = standings.catalog.slice(query.tag);
  if (slice.tags.length) await limitRate("costly requests", viewer);
  const isOwner = can.edit(viewer, submission);
  return {
    submission,
    standings,
    version,
    slice,
    run,
    /** What would stand on the board: the mean of its repeats, or else the run. */
    mean: run && (await loadMean(viewer, run, version)),
    isOwner,
    /** Why it would wait for an admin, if its owner published it. */
    wouldWait:
      run && isOwner && submission.visibility === "private"
        ? await reasonToHold(db(), submission, submission.benchmark, scoring.id)
        : undefined,
    team: viewer.account?.teams.find((each) => each.id === submission.ownerId),
    hasFiles:
      isOwner &&
      keptFiles(await db().upload.findUniqueOrThrow({ where: { id: found.uploadId } })).length > 0,
    status: scoring.status,
    error: scoring.error,
    progress: job && { step: job.step, done: job.done, total: job.total, waiting: job.error },
    matched: reading.matched,
    // Problems name the submitter's files and quote their provider's errors.
    problems: isOwner || can.administer(viewer) ? problemsFormat.unpack(reading.problems) : [],
    summary: run
      ? {
          ...summaryOf(submission.benchmark, run, slice),
          confidence: await confidenceOf(submission.benchmark, run, slice),
        }
      : null,
  };
}

export type SubmissionView = Awaited<ReturnType<typeof readSubmission>>;

/** The system's last submissions that the viewer may see, and its pinned one, earliest first. */
export async function historyOf(
  viewer: Viewer,
  { benchmarkId, ownerId, systemId }: Submission,
  { version }: Standings,
): Promise<Run[]> {
  await limitRate("costly requests", viewer);
  const submissions = await db().submission.findMany({
    where: { benchmarkId, ownerId, systemId, ...visibleSubmissions(viewer) },
    include: { profile: true },
    orderBy: [{ pinned: "desc" }, { createdAt: "desc" }],
    take: 50,
  });
  return loadRuns(
    submissions.sort((a, b) => Number(a.createdAt) - Number(b.createdAt)),
    version!,
  );
}

/**
 * What the next run keeps of one of the viewer's own. Its label, commit, notes and cost are new.
 */
export async function detailsForNextRun(viewer: Viewer, id: string) {
  if (!/^[\w-]+$/.test(id)) return undefined;
  const details = await db().submission.findFirst({
    where: { id, ...ownedSubmissions(viewer) },
    select: {
      system: true,
      organisation: true,
      category: true,
      link: true,
      repeatGroup: true,
      sharesAnswers: true,
    },
  });
  return details ?? undefined;
}

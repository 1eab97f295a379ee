import { visibleSubmissions } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import type { VersionInfo } from "../../benchmarks/versions";
import { db } from "../../store/client";
import { loadRuns, type Run } from "./runs";
import { meanOf } from "./mean";

/**
 * The mean of a run's scored repeats that the viewer may see, or the run itself if it has none. A
 * public run's mean is the board's, whoever asks.
 */
export async function loadMean(viewer: Viewer, run: Run, version: VersionInfo): Promise<Run> {
  const { benchmarkId, systemId, repeatGroup, visibility } = run.submission;
  if (!repeatGroup) return run;
  const seen = visibility === "public" ? { visibility } : visibleSubmissions(viewer);
  const submissions = await db().submission.findMany({
    where: { ...seen, benchmarkId, systemId, repeatGroup },
    include: { profile: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return meanOf(run, await loadRuns(submissions, version));
}

import { findSubmission } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { UserError } from "../../errors";
import { loadRuns } from "../scores/runs";
import { getStandings } from "./standings";

/** Scored submissions to one version of one benchmark, so that they share a signature. */
export async function findRuns(
  viewer: Viewer,
  ids: string[],
  version: number | undefined,
  need?: "seeDetail",
) {
  if (!ids.length) throw new UserError("bad_request", "ids: is required");
  const submissions = await Promise.all(ids.map((id) => findSubmission(viewer, id, need)));
  const { benchmark } = submissions[0]!;
  if (submissions.some(({ benchmarkId }) => benchmarkId !== benchmark.id))
    throw new UserError("bad_request", "Only submissions to one benchmark can be compared.");
  const standings = await getStandings(benchmark, { version });
  const runs = await loadRuns(submissions, standings.version!);
  if (runs.length < ids.length)
    throw new UserError(
      "conflict",
      "A submission has no scores for this version of the benchmark.",
    );
  return { benchmark, standings, runs };
}

import { findBenchmark } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { getStandings } from "../../leaderboard/rankings/standings";
import { db } from "../../store/client";
import type { Job } from "../../store/generated/client";
import type { OutputsPayload } from "./job";

export interface Outcome {
  name: string;
  status: "waiting" | "scored" | "failed";
  error?: string;
}

/** Where a run stands on the newest version that it was queued for. */
export async function outcomeOfRun(folder: string, runId: string | undefined): Promise<Outcome> {
  const scoring = await db().scoring.findFirst({
    where: { submissionId: runId ?? "", current: true },
    select: { status: true, error: true, submission: { select: { system: true } } },
    orderBy: { version: { number: "desc" } },
  });
  if (!scoring) return { name: folder, status: "failed", error: "Its run has been deleted." };
  const { status, error, submission } = scoring;
  return {
    name: submission.system,
    status: status === "scored" || status === "failed" ? status : "waiting",
    error: error ?? undefined,
  };
}

export async function outcomeOfJob({ status, error, payload }: Job): Promise<Outcome> {
  const { folder, title, runId } = payload as OutputsPayload;
  const name = title ?? folder;
  if (status === "done") return outcomeOfRun(name, runId);
  if (status === "failed") return { name, status, error: error ?? undefined };
  return { name, status: "waiting" };
}

/** Two tenths of a point, and a hair more for the error in subtracting fractions. */
const MAX_GAP = 0.002 + 1e-9;

/** With the two decimals that a gap needs. */
export const finePoints = (fraction: number) => (100 * fraction).toFixed(2);

export interface Gap {
  runId: string;
  system: string;
  scored: number;
  reported: number;
}

/** Published outputs that score here otherwise than their authors report, furthest first. */
export async function findGaps(viewer: Viewer, slug: string): Promise<Gap[]> {
  const standings = await getStandings(await findBenchmark(viewer, slug));
  const { entries, unranked } = standings.overall;
  const sizeOf = ({ scored, reported }: Gap) => Math.abs(scored - reported);
  return [...entries, ...unranked]
    .flatMap(({ submissionId: runId, system, valueF1: scored, reported }) =>
      runId && scored !== null && typeof reported?.valueF1 === "number"
        ? { runId, system, scored, reported: reported.valueF1 }
        : [],
    )
    .filter((gap) => sizeOf(gap) > MAX_GAP)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}

// How the official boards stand, for the admin page.
import pMap from "p-map";
import { requireAdmin } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import type { PublicBoard } from "../benchmarks/published/boards";
import { hasEnded } from "../jobs/queue";
import { db } from "../store/client";
import { installJobId, type InstallPayload } from "./install-job";
import { outputsJobId } from "./outputs/job";
import { findGaps, outcomeOfJob } from "./outputs/outcome";
import { describePlan, INSTALLABLE } from "./plan";

/** The last install of a board, for as long as its jobs are kept. */
async function lastInstall(slug: string) {
  const job = await db().job.findUnique({ where: { id: installJobId(slug) } });
  if (!job) return undefined;
  const { outputs, asksAbout, tableProblem, offer } = job.payload as InstallPayload;
  const systems = job.status === "done" ? (outputs?.systems ?? []) : [];
  const jobs = await db().job.findMany({
    where: { id: { in: systems.map((system) => outputsJobId(slug, system)) } },
  });
  const outcomes = await pMap(jobs, outcomeOfJob, { concurrency: 4 });
  const waiting = outcomes.filter(({ status }) => status === "waiting").length;
  const scoring = waiting
    ? { step: "Fetching and scoring systems", done: jobs.length - waiting, total: jobs.length }
    : undefined;
  const { step, done, total } = job;
  return {
    progress: hasEnded(job) ? scoring : { step: step || "Waiting to start", done, total },
    error: job.status === "failed" ? job.error : null,
    asks: !!asksAbout,
    /** What it would download, while that waits for an admin to agree. */
    offer: job.status === "done" && offer ? describePlan(offer) : undefined,
    tableProblem,
    failed: outcomes.filter(({ status }) => status === "failed"),
  };
}

async function stateOf(board: PublicBoard) {
  const benchmark = { slug: board.slug };
  const [exists, documents, scored, reported, install] = await Promise.all([
    db().benchmark.count({ where: benchmark }),
    db().document.count({ where: { benchmark, until: null } }),
    db().submission.count({ where: { benchmark, onBoard: true, source: { not: null } } }),
    db().reportedResult.findMany({
      where: { benchmark, selfReported: false },
      select: { source: true },
    }),
    lastInstall(board.slug),
  ]);
  return {
    board,
    exists: exists > 0,
    documents,
    scored,
    reported: reported.length,
    tableSource: reported[0]?.source,
    // What was installed may have been deleted since.
    install: exists || install?.progress || install?.error || install?.offer ? install : undefined,
  };
}

export type BoardState = Awaited<ReturnType<typeof stateOf>>;

export function officialStates(viewer: Viewer): Promise<BoardState[]> {
  requireAdmin(viewer);
  return Promise.all(INSTALLABLE.map(stateOf));
}

/** On any board that has both published outputs and reported figures. */
export async function allGaps(viewer: Viewer) {
  requireAdmin(viewer);
  const boards = await db().benchmark.findMany({
    where: { reported: { some: {} }, submissions: { some: { source: { not: null } } } },
    select: { slug: true, name: true },
    orderBy: { name: "asc" },
  });
  const gaps = await pMap(boards, async ({ slug, name }) =>
    (await findGaps(viewer, slug)).map((gap) => ({ ...gap, board: name })),
  );
  return gaps.flat();
}

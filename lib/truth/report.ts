import { z } from "zod";
import {
  can,
  findBenchmark,
  notFound,
  requireAccount,
  visibleBenchmarks,
} from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { findDocument, requireVersion } from "../benchmarks/versions";
import { lockDocument } from "./lock";
import { UserError } from "../errors";
import { doubtOf } from "../gold/dispute";
import { paragraphs, readInput } from "../input";
import { laneFor, readSources } from "../leaderboard/cells/read-sources";
import { findRuns } from "../leaderboard/rankings/find-runs";
import { runTask } from "../leaderboard/cells/run-task";
import { db, newId } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import type { Run } from "../leaderboard/scores/runs";
import { editsFormat, flagFormat } from "../store/formats";
import { describeOutcome } from "./describe";

const reportSchema = z.object({
  document: z.string(),
  path: z.string().min(1),
  /** For a hallucinated cell: the run that gave it. The path is then that run's own. */
  submission: z.string().optional(),
  note: paragraphs(1000).min(1, "must say what is wrong"),
});

/** A report shows the value to reviewers, which for a private run is its owner's to decide. */
async function reportedRun(viewer: Viewer, { id }: Benchmark, submission: string): Promise<Run> {
  const { benchmark, runs } = await findRuns(viewer, [submission], undefined, "seeDetail");
  if (benchmark.id !== id) throw notFound("cell");
  const run = runs[0]!;
  if (run.submission.visibility !== "public" && !can.edit(viewer, { ...run.submission, benchmark }))
    throw new UserError("forbidden", "Only its owner can report a value of a private run.");
  return run;
}

/** Puts a cell in the review queue: an expected value, or one that the ground truth may lack. */
export async function reportCell(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findBenchmark(viewer, slug, "seeGold");
  const live = await requireVersion(benchmark);
  const { id: reporterId, name: by } = requireAccount(viewer);
  const { document, path, note, submission } = readInput(reportSchema, input);
  await limitRate("reports", viewer);
  const found = await findDocument(live, document);
  const runs = submission ? [await reportedRun(viewer, benchmark, submission)] : [];
  if (submission && found.position === null) throw notFound("cell");
  const sources = (await readSources(live, [found], runs))[0]!;
  const doubt = await runTask("findDoubt", { sources, path }, { lane: laneFor(sources) });
  if (!doubt) throw notFound(submission ? "cell" : "ground truth cell");

  const dispute = doubtOf(document, doubt, doubt.value);
  const surroundings = { places: doubt.places };
  const detail = flagFormat.pack({ dispute, surroundings, report: { by, note } });
  const report = { benchmarkId: benchmark.id, document, source: "report", detail, reporterId };
  await db().$transaction(async (tx) => {
    if (!(await lockDocument(tx, benchmark.id, found)))
      throw new UserError(
        "conflict",
        "A new version changes this document. Look again once the board has switched.",
      );
    if (await tx.flag.count({ where: { ...report, closedIn: null } })) return;
    await tx.flag.create({ data: { id: newId(), ...report } });
  });
}

const MAX_LISTED = 100;

/** What a viewer has reported, newest first, and what came of each. */
export async function listReports(
  viewer: Viewer,
  where: { slug?: string; document?: string } = {},
) {
  if (!viewer.account) return [];
  const flags = await db().flag.findMany({
    where: {
      reporterId: viewer.account.id,
      document: where.document,
      benchmark: { slug: where.slug, ...visibleBenchmarks(viewer) },
    },
    include: { benchmark: true },
    orderBy: { createdAt: "desc" },
    take: MAX_LISTED,
  });
  const seen = flags.filter(({ benchmark }) => can.seeGold(viewer, benchmark));
  const reviews = await db().review.findMany({
    where: { flagId: { in: seen.map(({ id }) => id) } },
    orderBy: { createdAt: "asc" },
  });
  return seen.map(({ id, benchmark, document, detail, closedIn, createdAt }) => {
    const { dispute, report } = flagFormat.unpack(detail);
    const own = closedIn === null ? [] : reviews.filter(({ flagId }) => flagId === id);
    const [edit] = own.flatMap(({ edits }) => editsFormat.unpack(edits));
    return {
      id,
      slug: benchmark.slug,
      benchmark: benchmark.name,
      document,
      path: dispute.path,
      note: report!.note,
      createdAt,
      outcome: closedIn === null ? null : describeOutcome(edit, closedIn),
      reasons: [...new Set(own.map(({ reason }) => reason).filter(Boolean))],
    };
  });
}

import { z } from "zod";
import { can, findBenchmark, notFound, requireAccount } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { cellKeyOf, type FlagDetail } from "../benchmarks/flag-detail";
import {
  documentsOf,
  findDocument,
  requireVersion,
  versionInReview,
  type DocumentInfo,
  type VersionInfo,
} from "../benchmarks/versions";
import { UserError } from "../errors";
import { requireJson } from "../formats/json-text";
import type { Dispute } from "../gold/dispute";
import { paragraphs, readInput } from "../input";
import { formatPath } from "../json/path";
import type { Doubt } from "../leaderboard/cells/invented";
import { readCells } from "../leaderboard/cells/read-cells";
import { laneFor, readSources } from "../leaderboard/cells/read-sources";
import { findRuns } from "../leaderboard/rankings/find-runs";
import { runTask } from "../leaderboard/cells/run-task";
import { db, newId } from "../store/client";
import { packJson } from "../store/packing";

export type FlagSource = "agreement" | "draft" | "sample" | "report";

export function flagOf(version: VersionInfo, source: FlagSource, detail: FlagDetail) {
  const { document, strength } = detail.dispute;
  const cellKey = cellKeyOf(detail);
  return {
    id: newId(),
    versionId: version.id,
    document,
    cellKey,
    source,
    strength,
    detail: packJson(detail),
  };
}

const reportSchema = z.object({
  document: z.string(),
  path: z.string().min(1),
  /** For a hallucinated cell: the run that gave it. The path is then that run's own. */
  submission: z.string().optional(),
  note: paragraphs(1000).min(1, "must say what is wrong"),
});

async function doubtOfExpected(
  viewer: Viewer,
  slug: string,
  document: string,
  path: string,
): Promise<Doubt | undefined> {
  const query = { document, ids: [], path, whole: true, offset: 0, limit: 1 };
  const cell = (await readCells(viewer, slug, query)).rows[0]?.gold;
  if (!cell) return undefined;
  const gold = requireJson(cell.text, path);
  return { kind: "wrong value", segments: cell.segments, gold, value: gold, places: cell.places };
}

async function doubtOfGiven(
  viewer: Viewer,
  live: VersionInfo,
  document: DocumentInfo,
  submission: string,
  path: string,
): Promise<Doubt | undefined> {
  const { benchmark, runs } = await findRuns(viewer, [submission], undefined, "seeDetail");
  if (benchmark.id !== live.benchmarkId || document.position === null) return undefined;
  // The report shows the value to reviewers, which for a private run is its owner's to decide.
  const run = runs[0]!.submission;
  if (run.visibility !== "public" && !can.edit(viewer, { ...run, benchmark }))
    throw new UserError("forbidden", "Only its owner can report a value of a private run.");
  const sources = (await readSources(live, [document], runs))[0]!;
  return runTask("findInvented", { sources, path }, { lane: laneFor(sources) });
}

/** Puts a cell in the review queue: an expected value, or one that the ground truth may lack. */
export async function reportCell(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findBenchmark(viewer, slug, "seeGold");
  const live = await requireVersion(benchmark);
  const version = await versionInReview(benchmark);
  const { name: by } = requireAccount(viewer);
  const { document, path, note, submission } = readInput(reportSchema, input);
  await limitRate("reports", viewer);
  const found = await findDocument(live, document);
  const doubt = submission
    ? await doubtOfGiven(viewer, live, found, submission, path)
    : await doubtOfExpected(viewer, slug, document, path);
  if (!doubt) throw notFound(submission ? "cell" : "ground truth cell");
  if (!(await documentsOf(version)).some((each) => each.contentKey === found.contentKey))
    throw new UserError(
      "conflict",
      "A new version changes this document. Look again once the board has switched.",
    );
  const { kind, segments, gold, value, places } = doubt;
  const values = submission ? [value, gold] : [gold];
  const dispute: Dispute = {
    document,
    path: formatPath(segments),
    segments,
    kind,
    gold,
    agreed: value,
    voices: [],
    of: 0,
    strength: 0,
    candidates: values.map((each) => ({ value: each, voices: [], citations: [] })),
  };
  await db().flag.createMany({
    data: flagOf(version, "report", { dispute, surroundings: { places }, report: { by, note } }),
    skipDuplicates: true,
  });
}

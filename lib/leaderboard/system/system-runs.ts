import { visibleSubmissions } from "../../accounts/access";
import { roundScore } from "../../accounts/hidden-answers";
import type { Viewer } from "../../accounts/viewer";
import { db } from "../../store/client";
import { tellApart } from "../run-names";
import { loadRuns, type Run } from "../runs";
import { getStandings } from "../standings";
import type { SystemView } from "./read-system";

/**
 * A page of a system's runs on the board in view, newest first. Each one's change is from the
 * pinned run, if the viewer may see one, and else from the scored run before it.
 */
export async function runsOf(
  viewer: Viewer,
  { system, benchmark }: SystemView,
  { offset, limit }: { offset: number; limit: number },
) {
  const standings = await getStandings(benchmark);
  const { version } = standings;
  const ranking = standings.ranking(standings.catalog.slice([]));
  const figure = ranking.rankBy;
  if (!version) return { figure, total: 0, baseline: undefined, runs: [] };

  const where = { ...visibleSubmissions(viewer), systemId: system.id, benchmarkId: benchmark.id };
  const scoring = { versionId: version.id, current: true };
  const scored = { scorings: { some: { ...scoring, status: "scored" as const } } };
  const reading = {
    include: { profile: true, scorings: { where: scoring, select: { status: true } } },
    orderBy: [{ createdAt: "desc" as const }, { id: "asc" as const }],
  };
  const [total, page, pinned] = await Promise.all([
    db().submission.count({ where }),
    db().submission.findMany({ ...reading, where, skip: offset, take: limit }),
    db().submission.findFirst({ ...reading, where: { ...where, ...scored, pinned: true } }),
  ]);
  const oldest = page.at(-1);
  const earlier =
    oldest &&
    (await db().submission.findFirst({
      ...reading,
      where: { ...where, ...scored, createdAt: { lt: oldest.createdAt } },
    }));
  const loaded = await loadRuns(earlier ? [...page, earlier] : page, version);
  const [baseline] = pinned ? await loadRuns([pinned], version) : [];
  const entries = new Map(
    [...loaded, ...(baseline ? [baseline] : [])].map((run) => [run, ranking.entryOf(run)]),
  );

  function changeOf(run: Run) {
    const from = baseline ?? loaded[loaded.indexOf(run) + 1];
    if (!from || from.scoringId === run.scoringId) return null;
    const difference = entries.get(run)![figure]! - entries.get(from)![figure]!;
    return {
      from: from.submission.id,
      difference: benchmark.hidden ? roundScore(difference) : difference,
    };
  }

  const names = tellApart(page.map((each) => ({ ...each, submittedAt: each.createdAt })));
  const runs = page.map((submission, at) => {
    const run = loaded.find((each) => each.submission === submission);
    return {
      submission,
      name: names[at]!,
      status: submission.scorings[0]?.status ?? "queued",
      entry: run && entries.get(run)!,
      change: run ? changeOf(run) : null,
    };
  });
  return { figure, total, baseline: baseline && entries.get(baseline)!, runs };
}

export type SystemRuns = Awaited<ReturnType<typeof runsOf>>;

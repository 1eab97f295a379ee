import { visibleSubmissions } from "../../accounts/access";
import { roundScore } from "../../accounts/hidden-answers";
import { policyOf } from "../../accounts/policy";
import type { Viewer } from "../../accounts/viewer";
import { db } from "../../store/client";
import type { Entry } from "../rankings/entries";
import { loadMean } from "../scores/load-mean";
import { areRepeats, idsBehindRow } from "../scores/mean";
import { namedRun, tellApart } from "../scores/run-names";
import { loadRuns, type Run } from "../scores/runs";
import { getStandings } from "../rankings/standings";
import type { SystemView } from "./read-system";

/**
 * A page of a system's runs on the board in view, newest first. Each one's change is from the
 * pinned run, if the viewer may see one, and else from the scored run before it. As in a
 * comparison, a repeat counts by its mean against a run from outside its group.
 */
export async function runsOf(
  viewer: Viewer,
  { system, benchmark }: SystemView,
  { offset, limit }: { offset: number; limit: number },
) {
  const standings = await getStandings(benchmark);
  const { version } = standings;
  const ranking = standings.overall;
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

  const means = new Map<Run, Entry>();
  for (const [run, entry] of entries) {
    const known = [...means].find(([each]) => areRepeats(run, each))?.[1];
    const isAlone = !run.submission.repeatGroup;
    means.set(
      run,
      known ?? (isAlone ? entry : ranking.entryOf(await loadMean(viewer, run, version))),
    );
  }
  const inRow = idsBehindRow(standings.current, system.id);

  function changeOf(run: Run) {
    const from = baseline ?? loaded[loaded.indexOf(run) + 1];
    if (!from || from.scoringId === run.scoringId) return null;
    const sides = areRepeats(run, from) ? entries : means;
    const difference = sides.get(run)![figure]! - sides.get(from)![figure]!;
    return {
      from: from.submission.id,
      isOfMeans: [run, from].some((each) => sides.get(each)!.repeats !== null),
      difference: policyOf(benchmark).roundsFigures ? roundScore(difference) : difference,
    };
  }

  const names = tellApart(page.map(namedRun));
  const runs = page.map((submission, at) => {
    const run = loaded.find((each) => each.submission === submission);
    return {
      submission: { ...submission, onBoard: submission.onBoard || inRow.includes(submission.id) },
      name: names[at]!,
      status: submission.scorings[0]?.status ?? "queued",
      entry: run && entries.get(run)!,
      change: run ? changeOf(run) : null,
    };
  });
  return { figure, total, baseline: baseline && entries.get(baseline)!, runs };
}

export type SystemRuns = Awaited<ReturnType<typeof runsOf>>;

import { day, percent, plural } from "../../display";
import { groupBy } from "../../group-by";
import { partialNote, standingOf } from "../../leaderboard/rankings/entries";
import { STANDING_WORDS } from "../../leaderboard/rankings/standing-words";
import { getStandings } from "../../leaderboard/rankings/standings";
import { METRICS } from "../../leaderboard/scores/figures";
import { repeatsOf } from "../../leaderboard/scores/mean";
import { stampOf } from "../../stamp";
import { db } from "../../store/client";
import type { Benchmark } from "../../store/generated/client";
import type { Boards, LogEvent } from "./types";
import { sentences, someOf } from "./words";

/** The site's own baselines have neither an owner nor a source, and are no news. */
function publishedRuns(boards: Boards) {
  return db().submission.findMany({
    where: {
      benchmarkId: { in: [...boards.keys()] },
      visibility: "public",
      OR: [{ ownerId: { not: null } }, { source: { not: null } }],
    },
    select: {
      ...{ id: true, benchmarkId: true, systemId: true, system: true, label: true },
      ...{ repeatGroup: true, source: true, publishedAt: true, createdAt: true },
      ...{ verified: true, verifiedAt: true, verifiedNote: true },
      ...{ ownerId: true, isRunHere: true },
    },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
}

type Published = Awaited<ReturnType<typeof publishedRuns>>[number];

const timeOf = ({ publishedAt, createdAt }: Published) => publishedAt ?? createdAt;

/** As the board has it now, so that the log never disagrees with the ranking. */
async function standingText(benchmark: Benchmark, id: string): Promise<string> {
  const standings = await getStandings(benchmark);
  const mean = standings.current.find((run) =>
    repeatsOf(run).some(({ submission }) => submission.id === id),
  );
  if (!mean) return "The board does not rank this run now.";
  const ranking = standings.ranking(standings.catalog.slice([], []));
  const entry = ranking.find(mean.submission.id);
  if (!entry?.rank) return "";
  const { figure, entries } = ranking;
  const score = `${percent(entry[figure])} ${METRICS[figure].label.toLowerCase()}`;
  const partial = partialNote(entry);
  return `It now ranks ${entry.rank} of ${entries.length}, with ${score}${partial ? ` (${partial} documents)` : ""}.`;
}

function entryEvent(repeats: Published[], benchmark: Benchmark): LogEvent {
  const run = repeats[0]!;
  const { id, system, label } = run;
  return {
    id: `run-${id}`,
    kind: "entry",
    at: timeOf(run),
    benchmark,
    title: `${system} has a new run on ${benchmark.name}`,
    path: `/submissions/${id}`,
    describe: async () =>
      sentences(
        `${STANDING_WORDS[standingOf(run)].label}: its owner chose its name.`,
        label && `Its owner calls it “${label}”.`,
        repeats.length > 1 && `Its figures are the mean of ${repeats.length} repeats.`,
        await standingText(benchmark, id),
      ),
  };
}

/** An install publishes dozens of systems at once, which is one event. */
function outputsEvent(runs: Published[], benchmark: Benchmark): LogEvent {
  const run = runs[0]!;
  const systems = [...new Set(runs.map(({ system }) => system))].sort();
  return {
    id: `outputs-${stampOf([benchmark.id, run.source, day(timeOf(run))])}`,
    kind: "entry",
    at: timeOf(runs.at(-1)!),
    benchmark,
    title: `Published outputs of ${plural(systems.length, "system")} were scored on ${benchmark.name}`,
    path: `/benchmarks/${benchmark.slug}`,
    describe: () => `${someOf(systems)}, from ${run.source}.`,
  };
}

function verifiedEvent(run: Published, benchmark: Benchmark): LogEvent {
  return {
    id: `verified-${run.id}`,
    kind: "verified",
    at: run.verifiedAt!,
    benchmark,
    title: `An admin verified a run of ${run.system} on ${benchmark.name}`,
    path: `/submissions/${run.id}`,
    describe: () => `What was checked: ${run.verifiedNote}`,
  };
}

function keyOf(run: Published): string {
  const { id, benchmarkId, systemId, source, repeatGroup } = run;
  if (source) return JSON.stringify([benchmarkId, source, day(timeOf(run))]);
  return repeatGroup ? JSON.stringify([benchmarkId, systemId, repeatGroup]) : id;
}

export async function runEvents(boards: Boards): Promise<LogEvent[]> {
  const runs = await publishedRuns(boards);
  const boardOf = ({ benchmarkId }: Published) => boards.get(benchmarkId)!;
  const entries = [...groupBy(runs, keyOf).values()].map((group) =>
    (group[0]!.source ? outputsEvent : entryEvent)(group, boardOf(group[0]!)),
  );
  const verified = runs.filter(({ verified, verifiedAt }) => verified && verifiedAt);
  return [...entries, ...verified.map((run) => verifiedEvent(run, boardOf(run)))];
}

import { reportedTableOf, type ReportedTable } from "../benchmarks/reported";
import { plural } from "../display";
import { REPORTED_FIGURES, type ReportedResult } from "../formats/reported/types";
import { tagLabel } from "../formats/names/tags";
import { METRICS, type Metric } from "../leaderboard/scores/figures";
import type { RankBy } from "../scoring";
import type { Benchmark } from "../store/generated/client";

const MAX_DIFFERENCES = 8;

/** Its figures as pages write them, by a name such as "Accuracy (Long)". The score is left out. */
function shownFigures(
  { slices, untimed, ranked = true, category }: ReportedResult,
  rankBy: RankBy,
) {
  const metrics: Partial<Record<string, Metric>> = METRICS;
  const shown = new Map([
    ["Ranked", ranked ? "yes" : "no"],
    ["Category", category ?? "none"],
  ]);
  for (const [view, figures] of Object.entries({ "": slices, "no time limit": untimed ?? {} }))
    for (const [tag, values] of Object.entries(figures))
      for (const name of REPORTED_FIGURES) {
        const metric = metrics[name];
        const value = values?.[name];
        const scope = [tag && tagLabel(tag, {}), view].filter(Boolean).join(", ");
        if (!metric || typeof value !== "number" || (!scope && name === rankBy)) continue;
        shown.set(scope ? `${metric.label} (${scope})` : metric.label, metric.format(value));
      }
  return shown;
}

function differencesOf(before: Map<string, string>, after: Map<string, string>): string[] {
  const all = [...new Set([...after.keys(), ...before.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => `${name}: ${before.get(name) ?? "none"} → ${after.get(name) ?? "none"}`);
  if (all.length <= MAX_DIFFERENCES) return all;
  return [...all.slice(0, MAX_DIFFERENCES), `and ${all.length - MAX_DIFFERENCES} more`];
}

/** A table's rows against those that it replaces, the changed ones first. */
export async function previewTable(benchmark: Benchmark, table: ReportedTable) {
  const rankBy = benchmark.rankBy as RankBy;
  const { results } = await reportedTableOf(benchmark.id);
  const before = new Map(results.map((result) => [result.system, result]));
  const scoreOf = ({ slices }: ReportedResult) => slices[""]?.[rankBy] ?? null;
  const rows = table.results.map((result) => {
    const former = before.get(result.system);
    const others =
      former && differencesOf(shownFigures(former, rankBy), shownFigures(result, rankBy));
    return {
      system: result.system,
      score: scoreOf(result),
      was: former && scoreOf(former),
      others: others?.length ? others : undefined,
    };
  });
  const isChanged = ({ score, was, others }: (typeof rows)[number]) =>
    Number(score !== was || !!others);
  const kept = new Set(rows.map(({ system }) => system));
  const gone = [...before.keys()].filter((system) => !kept.has(system));
  return {
    rows: rows.sort((a, b) => isChanged(b) - isChanged(a) || (b.score ?? -1) - (a.score ?? -1)),
    warning:
      gone.length > 0 &&
      `${plural(gone.length, "system leaves", "systems leave")} the board, such as ${gone[0]}.`,
  };
}

import type { Viewer } from "../../accounts/viewer";
import { scoredDocumentsOf } from "../../benchmarks/versions";
import { UserError } from "../../errors";
import { ranksOf } from "../../leaderboard/rankings/order";
import { resultsOf } from "../../leaderboard/scores/runs";
import { getStandings } from "../../leaderboard/rankings/standings";
import { DOCUMENT_SCORES } from "../../scoring";
import { readChunks } from "../../store/chunks";
import { cellKeysOf } from "../../store/results";
import { runTask } from "../run-task";
import { readChange } from "./change-rules";

const MAX_EXAMPLES = 12;

function mean(scores: (number | null)[]): number | null {
  const known = scores.filter((score) => score !== null);
  return known.length ? known.reduce((sum, score) => sum + score) / known.length : null;
}

/** How the ranking would move under other rules, and some cells that would change. */
export async function previewRules(viewer: Viewer, slug: string, input: unknown) {
  const { benchmark, version, rules, touches } = await readChange(viewer, slug, input);
  if (version.status !== "live")
    throw new UserError("conflict", "The last change is still being scored. Try again shortly.");
  const documents = await scoredDocumentsOf(version);
  const positions = documents.map((_, at) => at);
  const { current } = await getStandings(benchmark);
  const runs = await Promise.all(
    current.map(async (run) => {
      const results = resultsOf(run, positions);
      return {
        system: run.submission.system,
        keysOf: await cellKeysOf(run.scoringId),
        results,
        valueF1: results.map(({ valueF1 }) => valueF1),
        criticalF1: results.map(DOCUMENT_SCORES.criticalF1),
      };
    }),
  );

  const examples = [];
  let changedCells = 0;
  for (const document of runs.length ? documents.filter(touches) : []) {
    const position = document.position!;
    const keys = runs.map(({ keysOf, results }) =>
      results[position]!.status === "scored" ? keysOf(document).prediction! : "",
    );
    const stored = await readChunks([document.contentKey, ...keys]);
    const content = stored.get(document.contentKey)!;
    const predictions = keys.map((key) => stored.get(key));
    const task = { content, rules, rulebook: version.rulebook, predictions };
    const previews = await runTask("previewFieldRules", task, { lane: "large" });
    for (const [at, preview] of previews.entries()) {
      const { system, valueF1, criticalF1 } = runs[at]!;
      valueF1[position] = preview.valueF1;
      criticalF1[position] = preview.criticalF1;
      changedCells += preview.changedCells;
      examples.push(
        ...preview.examples.map((each) => ({ ...each, system, document: document.name })),
      );
    }
  }

  const before = runs.map(({ results }) => ({
    valueF1: mean(results.map(({ valueF1 }) => valueF1)),
  }));
  const after = runs.map((run) => ({
    valueF1: mean(run.valueF1),
    criticalF1: mean(run.criticalF1),
  }));
  const ranksBefore = ranksOf(before, "valueF1");
  const ranking = [...ranksOf(after, "valueF1")].map(([scores, rank]) => {
    const at = after.indexOf(scores);
    const was = { ...before[at]!, rank: ranksBefore.get(before[at]!)! };
    return { system: runs[at]!.system, ...scores, rank, was };
  });
  const step = Math.ceil(examples.length / MAX_EXAMPLES);
  return { ranking, changedCells, examples: examples.filter((_, at) => at % step === 0) };
}

export type RulesPreview = Awaited<ReturnType<typeof previewRules>>;

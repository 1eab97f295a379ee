// The ranking that a change would give. A document that it leaves alone keeps its stored result.
import { publicBoard } from "../benchmarks/published/boards";
import pMap from "p-map";
import type { DocumentInfo } from "../benchmarks/versions";
import { outlookOf } from "../gold/outlook";
import type { QuestionSummary } from "../gold/question";
import { ranksOf } from "../leaderboard/rankings/order";
import { getStandings } from "../leaderboard/rankings/standings";
import type { Run } from "../leaderboard/scores/runs";
import {
  SCORER_VERSION,
  summarize,
  withinTimeLimit,
  type DocumentResult,
  type RankBy,
} from "../scoring";
import { readChunks } from "../store/chunks";
import { db } from "../store/client";
import { allResults, resultAt } from "../store/figures";
import type { Benchmark } from "../store/generated/client";
import { predictionKeysOf } from "../store/readings";
import { cellKeysOf } from "../store/results";
import { readingFor, type Contents } from "../submissions/read-upload";
import type { RankedRun } from "./types";

const FIGURES = ["valueF1", "perfectRate", "criticalF1", "costPerPage"] as const;

type Figures = Record<(typeof FIGURES)[number], number | null>;

function mean(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length ? known.reduce((sum, value) => sum + value) / known.length : null;
}

/** Of a run's results, or the mean over its repeats. */
function figuresOf(repeats: DocumentResult[][]): Figures {
  const summaries = repeats.map((results) => summarize(results));
  const means = FIGURES.map((name) => [name, mean(summaries.map((summary) => summary[name]))]);
  return Object.fromEntries(means) as Figures;
}

const repeatsOf = (run: Run) => run.repeats ?? [run];

/** `contents` are the documents that the runs' files are read for. */
export async function previewRanking(benchmark: Benchmark, contents: Contents) {
  const { current, catalog, version } = await getStandings(benchmark);
  if (!version || !current.length) return undefined;
  const runs = current.flatMap(repeatsOf);
  async function keysOf({ submission, scoringId }: Run) {
    const upload = await db().upload.findUniqueOrThrow({ where: { id: submission.uploadId } });
    const now = predictionKeysOf(await readingFor(upload, contents));
    return { now, scored: await cellKeysOf(scoringId) };
  }
  const keys = await pMap(runs, keysOf, { concurrency: 1 });
  const live = new Map(catalog.documents.map((document) => [document.name, document]));
  const isSameTest = version.rulebook === contents.rulebook && version.scorer === SCORER_VERSION;

  return {
    /** Whether the live version's results for it hold. */
    isScored({ name, contentKey, pages }: DocumentInfo): boolean {
      const was = live.get(name);
      if (!isSameTest || was?.contentKey !== contentKey || was.pages !== pages) return false;
      return keys.every(({ now, scored }) => now.get(name) === scored(was).prediction);
    },

    async predictionsFor({ name }: DocumentInfo) {
      const wanted = keys.map(({ now }) => now.get(name) ?? "");
      const stored = await readChunks(wanted);
      return runs.map(({ submission: { system } }, at) => ({
        system,
        prediction: stored.get(wanted[at]!),
      }));
    },

    /** `fresh` holds each run's result on the documents that were scored for the plan. */
    rank(
      documents: { name: string; fresh?: DocumentResult[]; summary?: QuestionSummary }[],
      timeLimitSeconds: number | null,
    ): RankedRun[] {
      const rankBy = benchmark.rankBy as RankBy;
      const thenBy = publicBoard(benchmark.slug)?.thenBy;
      const resultsOf = (run: Run) =>
        documents.map(({ name, fresh }) => {
          const result =
            fresh?.[runs.indexOf(run)] ?? resultAt(run.figures, live.get(name)!.position!);
          return withinTimeLimit(result, timeLimitSeconds);
        });
      const resultsNow = (run: Run) =>
        allResults(run.figures).map((result) => withinTimeLimit(result, run.timeLimitSeconds));
      const before = current.map((run) => figuresOf(repeatsOf(run).map(resultsNow)));
      const results = current.map((run) => repeatsOf(run).map(resultsOf));
      const after = results.map(figuresOf);
      const ranksBefore = ranksOf(before, rankBy, thenBy);

      const outlook = outlookOf(
        documents.map(({ summary }) => ({ weight: 1, summary })),
        current.map(({ submission: { id } }, run) => ({
          id,
          scores: documents.map((_, at) => mean(results[run]!.map((each) => each[at]!.valueF1))!),
        })),
      );
      return [...ranksOf(after, rankBy, thenBy)].map(([figures, rank]) => {
        const at = after.indexOf(figures);
        const { id, system } = current[at]!.submission;
        const was = { rank: ranksBefore.get(before[at]!)!, score: before[at]![rankBy] };
        return {
          system,
          rank,
          score: figures[rankBy],
          criticalF1: figures.criticalF1,
          was: live.size ? was : undefined,
          range: outlook.canChangeWinner ? outlook.ranges.get(id) : undefined,
        };
      });
    },
  };
}

export type RankingPreview = Awaited<ReturnType<typeof previewRanking>>;

// The ranking that a change would give. A document that it leaves alone keeps its stored result.
import { publicBoard } from "../benchmarks/published/boards";
import pMap from "p-map";
import { basisOf, questionListsOf, readCheck } from "../benchmarks/open-questions";
import type { DocumentInfo } from "../benchmarks/versions";
import { answersIn, carriedTo, drawsFor } from "../gold/check";
import { trustIn } from "../gold/draws";
import { areLevel, estimateOf } from "../gold/estimate";
import { outlookOf, type Contestant } from "../gold/outlook";
import type { QuestionSummary } from "../gold/question";
import { ranksOf } from "../leaderboard/rankings/order";
import { getStandings } from "../leaderboard/rankings/standings";
import { repeatsOf } from "../leaderboard/scores/mean";
import type { Run } from "../leaderboard/scores/runs";
import {
  SCORER_VERSION,
  summarize,
  withinTimeLimit,
  type DocumentResult,
  type RankBy,
} from "../scoring";
import { byFigure, RARE_FIGURES, type FigureName, type RareFigure } from "../scoring/figures";
import { average } from "../stats/sample";
import { readChunks } from "../store/chunks";
import { db } from "../store/client";
import { allResults, resultAt } from "../store/figures";
import type { Benchmark } from "../store/generated/client";
import { predictionKeysOf } from "../store/readings";
import { cellKeysOf } from "../store/results";
import { readingFor, type Contents } from "../submissions/read-upload";
import type { RankedRun } from "./types";

type Figures = Record<FigureName, number | null>;

/** Of a run's results, or the mean over its repeats. */
function figuresOf(repeats: DocumentResult[][]): Figures {
  const summaries = repeats.map((results) => summarize(results));
  return byFigure((_, name) => {
    const known = summaries.flatMap((summary) => summary[name] ?? []);
    return known.length ? average(known) : null;
  });
}

function rareAmong(figures: Figures) {
  const rare = RARE_FIGURES.map((name) => [name, figures[name]]);
  return Object.fromEntries(rare) as Pick<Figures, RareFigure>;
}

interface Previewed {
  name: string;
  fresh?: DocumentResult[];
  summary?: QuestionSummary;
}

/** `contents` are the documents that the runs' files are read for. */
export async function previewRanking(
  benchmark: Benchmark,
  contents: Contents,
  scoresAlike = false,
) {
  const { current, catalog, version, estimate: estimateNow } = await getStandings(benchmark);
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
  const lists = await questionListsOf(benchmark);
  const { check } = await readCheck(benchmark.id);

  /** As the board would have it, if any question would be open. */
  function estimateAfter(
    documents: Previewed[],
    contestants: Contestant[],
    timeLimitSeconds: number | null,
  ) {
    if (!documents.some(({ summary }) => summary?.stakes.length)) return undefined;
    const names = new Set(documents.map(({ name }) => name));
    const scored = contents.documents.filter(({ name }) => names.has(name));
    const basis = basisOf({ ...contents, timeLimitSeconds }, scored);
    const carried = scoresAlike
      ? carriedTo(check, basisOf(version!, catalog.documents), basis)
      : check;
    const draws = drawsFor(carried, basis);
    const answersTo = answersIn(check);
    const weighed = documents.map(({ name, summary }) => {
      // A document that is compared again has its answers taken in.
      const list = lists.get(name);
      const answers = summary === list?.summary ? answersTo(name, list?.key) : [];
      return { name, weight: 1, summary, answers };
    });
    return estimateOf(outlookOf(weighed, contestants, trustIn(draws)), draws);
  }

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
    rank(documents: Previewed[], timeLimitSeconds: number | null): RankedRun[] {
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
      const estimate = estimateAfter(
        documents,
        current.map(({ submission: { id } }, run) => ({
          id,
          scores: documents.map((_, at) => average(results[run]!.map((each) => each[at]!.valueF1))),
        })),
        timeLimitSeconds,
      );
      current.forEach(({ submission: { id } }, at) => {
        before[at]!.valueF1 = estimateNow?.scores.get(id) ?? before[at]!.valueF1;
        after[at]!.valueF1 = estimate?.scores.get(id) ?? after[at]!.valueF1;
      });
      const ranksBefore = ranksOf(before, rankBy, thenBy);
      const sharesFirst = (id: string, by: typeof estimate) =>
        rankBy === "valueF1" && areLevel(by).includes(id);
      return [...ranksOf(after, rankBy, thenBy)].map(([figures, rank]) => {
        const at = after.indexOf(figures);
        const { id, system } = current[at]!.submission;
        const was = {
          rank: sharesFirst(id, estimateNow) ? 1 : ranksBefore.get(before[at]!)!,
          score: before[at]![rankBy],
        };
        return {
          system,
          rank: sharesFirst(id, estimate) ? 1 : rank,
          score: figures[rankBy],
          ...rareAmong(figures),
          was: live.size ? was : undefined,
          range: estimate?.verdict === "open" ? estimate.ranges.get(id) : undefined,
        };
      });
    },
  };
}

export type RankingPreview = Awaited<ReturnType<typeof previewRanking>>;

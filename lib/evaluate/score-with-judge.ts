import { UserError } from "../errors";
import { readModelName } from "../extractors/models/name";
import { byId, loadDocument } from "../formats/benchmark/read";
import type { Benchmark } from "../formats/benchmark/types";
import type { SourceFile } from "../formats/disk/files";
import { PredictionReader } from "../formats/predictions/read";
import type { JudgeOptions } from "../judge/judge";
import { judgeRun } from "../judge/judge-run";
import { applyJudgements, isAccepted, questionsFor } from "../judge/questions";
import type { JudgementCache, Question } from "../judge/types";
import { directoryOf, scoreFiles, type ScoreOptions } from "./score-files";

export interface JudgedScoreOptions extends Pick<
  ScoreOptions,
  "onProgress" | "onScored" | "picks" | "only" | "habits"
> {
  judgeName: string;
  cache: JudgementCache;
  judging?: JudgeOptions;
}

/**
 * Scores files with a judge. They are read twice, because the whole run's questions must be counted
 * before any is put.
 */
export async function scoreWithJudge(
  benchmark: Benchmark,
  files: SourceFile[],
  { judgeName, cache, judging, ...options }: JudgedScoreOptions,
) {
  readModelName(judgeName);
  if (benchmark.rulebook !== "declared")
    throw new UserError(
      "bad_input",
      `A judge works only under the declared scoring rules, and these are ${benchmark.rulebook}.`,
    );

  const entries = new Map(benchmark.entries.map((entry) => [entry.id, entry]));
  const questions = new Map<string, Question[]>();
  const wanted = new Set(options.only ?? entries.keys());
  for (const { id, answer } of new PredictionReader(files, directoryOf(benchmark), options.picks)) {
    if (!wanted.has(id)) continue;
    const { document } = loadDocument(entries.get(id)!, "declared");
    questions.set(id, questionsFor(document, answer, judgeName));
  }
  const judged = await judgeRun(judgeName, questions, cache, judging);
  const report = await scoreFiles(benchmark, files, {
    ...options,
    judge: {
      name: judgeName,
      amend: (document) => applyJudgements(document, judged.get(document.id)!),
    },
  });
  const listed = [...judged].flatMap(([id, own]) =>
    own.map((each) => {
      const { goldPath, predictedPath, gold, predicted, threshold } = each.question;
      const verdict = { ...each.judgement, threshold, accepted: isAccepted(each) };
      return { id, goldPath, predictedPath, gold, predicted, ...verdict };
    }),
  );
  return { ...report, judge: judgeName, judgements: listed.sort(byId) };
}

export type JudgedReport = Awaited<ReturnType<typeof scoreWithJudge>>;

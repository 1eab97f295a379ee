import { resolve } from "node:path";
import { UserError } from "../../lib/errors";
import { attemptedBy } from "../../lib/evaluate/attempted";
import type { Gate } from "../../lib/evaluate/gate/verdict";
import { scoreFiles, type ScoreOptions, type ScoreReport } from "../../lib/evaluate/score-files";
import { scoreInThreads } from "../../lib/evaluate/threads/score-in-threads";
import { withUnpacked, withUnpackedAnswers } from "../../lib/formats/disk/archives";
import { readRulebookName } from "../../lib/formats/benchmark/info";
import { readBenchmark } from "../../lib/formats/benchmark/read";
import type { Benchmark } from "../../lib/formats/benchmark/types";
import { listPath, type SourceFile } from "../../lib/formats/disk/files";
import { isJudgeUnavailable } from "../../lib/judge/types";
import { numberFlag, print, printError, progress, readArguments, usageError } from "./command";
import { describeGate, GATE_OPTIONS, gateAsMarkdown, readGateFlags } from "./gate";
import { ANSWER_FLAGS, readAnswerFlags, readTruthFlags, TRUTH_FLAGS } from "./picks";
import { describeResult } from "./report";

export { runThread } from "../../lib/evaluate/threads/thread";

/** `parseArgs` has no flag whose value is optional, so a bare `--judge` is given an empty one. */
function withJudgeValue(args: string[]): string[] {
  return args.map((arg, at) =>
    arg === "--judge" && (args[at + 1] ?? "-").startsWith("-") ? "--judge=" : arg,
  );
}

/** The judge is loaded only here, so that plain scoring starts without it. */
async function scoreJudged(
  benchmark: Benchmark,
  files: SourceFile[],
  judgeName: string | undefined,
  options: Pick<ScoreOptions, "picks" | "onScored" | "only" | "habits">,
) {
  if (!judgeName)
    throw usageError("--judge needs PROVIDER:MODEL, because benchmark.json names no judge.");
  const { scoreWithJudge } = await import("../../lib/evaluate/score-with-judge");
  const { describeJudgements } = await import("../../lib/evaluate/describe-judgements");
  const { fileCache, defaultCachePath } = await import("../../lib/judge/file-cache");
  const report = await scoreWithJudge(benchmark, files, {
    ...options,
    judgeName,
    cache: fileCache(defaultCachePath()),
    judging: { onProgress: progress("Judged"), onNotice: printError },
    onProgress: progress("Scored"),
  }).catch((error) => {
    if (!isJudgeUnavailable(error)) throw error;
    throw new UserError(
      "unavailable",
      `${error.message}\nNothing was scored. The judgements so far are cached.`,
    );
  });
  return { report, notes: describeJudgements(report) };
}

interface Scored {
  report: ScoreReport;
  notes?: string;
  gate?: Gate;
}

type Scorer = (onScored?: ScoreOptions["onScored"]) => Promise<Scored>;

/** Has a scorer also write its cells. The writer is loaded only here. */
function withCells(scorer: Scorer, path: string, benchmark: Benchmark, read: SourceFile[]): Scorer {
  if (!path) throw usageError("--cells is empty.");
  if (read.some((file) => resolve(file.path) === resolve(path)))
    throw usageError(`--cells would overwrite ${path}, which is among the files that are read.`);
  return async (onScored) => {
    const { writingCells } = await import("../../lib/evaluate/write-cells");
    return writingCells(path, benchmark.rulebook, (write) =>
      scorer((...scored) => {
        write(...scored);
        onScored?.(...scored);
      }),
    );
  };
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(
    withJudgeValue(args),
    ["BENCHMARK", "PREDICTIONS..."],
    {
      rules: { type: "string" },
      judge: { type: "string" },
      "time-limit": { type: "string" },
      json: { type: "boolean" },
      habits: { type: "boolean" },
      cells: { type: "string" },
      attempted: { type: "boolean" },
      ...ANSWER_FLAGS,
      ...TRUTH_FLAGS,
      ...GATE_OPTIONS,
    },
  );
  const { baseline, maxDrop } = readGateFlags(values);
  const [benchmarkPath, ...paths] = positionals;
  const sources = (await Promise.all(paths.map(listPath))).flat();
  const rulebook = readRulebookName(values.rules, "--rules");
  const picks = readAnswerFlags(values);
  const truthPicks = readTruthFlags(values);
  const timeLimit = numberFlag(values["time-limit"], "--time-limit");

  const habits = values.habits || !(values.json || values.markdown);

  async function score(benchmarkFiles: SourceFile[], files: SourceFile[], earlier?: SourceFile[]) {
    const read = readBenchmark(benchmarkFiles, rulebook, truthPicks);
    const benchmark = { ...read, timeLimitSeconds: timeLimit ?? read.timeLimitSeconds };
    const runs = earlier ? [files, earlier] : [files];
    const only = values.attempted ? attemptedBy(benchmark, runs, picks) : undefined;
    const scorerOf =
      (files: SourceFile[], habits: boolean): Scorer =>
      async (onScored) => {
        const asked = { picks, only, habits };
        if (values.judge !== undefined) {
          const judge = values.judge || benchmark.judge;
          return scoreJudged(benchmark, files, judge, { ...asked, onScored });
        }
        const onProgress = progress("Scored");
        // Cells cannot be handed over from other threads.
        const report = onScored
          ? await scoreFiles(benchmark, files, { ...asked, onScored, onProgress })
          : await scoreInThreads(benchmark, { benchmarkFiles, files, ...asked }, onProgress);
        return { report };
      };
    const plain = scorerOf(files, habits);
    const run =
      values.cells === undefined
        ? plain
        : withCells(plain, values.cells, benchmark, [...benchmarkFiles, ...runs.flat()]);
    const scored: Scored = earlier ? await gated(scorerOf(earlier, false)) : await run();
    const attempted = only && { scored: scored.report.summary.documents, of: read.entries.length };
    return { ...scored, attempted };

    async function gated(baseline: Scorer) {
      const { gateFiles } = await import("../../lib/evaluate/gate/gate-files");
      return gateFiles(benchmark, { baseline, run }, maxDrop);
    }
  }

  const { report, notes, gate, attempted } = await withUnpacked(
    await listPath(benchmarkPath),
    (benchmarkFiles) =>
      withUnpackedAnswers(sources, async (files) => {
        if (!baseline) return score(benchmarkFiles, files);
        return withUnpackedAnswers(await listPath(baseline), (earlier) =>
          score(benchmarkFiles, files, earlier),
        );
      }),
  );
  if (gate?.regressed) process.exitCode = 1;
  if (values.json) return console.log(JSON.stringify({ ...report, gate, attempted }));
  if (attempted) {
    const who = gate ? "both runs answer" : "the run answers";
    print(`Only what ${who} is scored: ${attempted.scored} of ${attempted.of} documents.\n`);
  }
  if (gate && values.markdown) return print(await gateAsMarkdown(gate));
  if (notes) print(`${notes}\n`);
  print(describeResult(report));
  if (gate) print(`\n${describeGate(gate)}`);
  if (gate && report.summary.attempted < report.summary.documents)
    print("To compare only the documents that both runs answer, add --attempted.");
}

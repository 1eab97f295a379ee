import { UserError } from "../../lib/errors";
import type { Gate } from "../../lib/evaluate/gate/verdict";
import { scoreFiles, type ScoreOptions, type ScoreReport } from "../../lib/evaluate/score-files";
import { scoreInThreads } from "../../lib/evaluate/threads/score-in-threads";
import { withUnpacked, withUnpackedAnswers } from "../../lib/formats/archives";
import { readRulebookName } from "../../lib/formats/benchmark/info";
import { readBenchmark } from "../../lib/formats/benchmark/read";
import type { Benchmark } from "../../lib/formats/benchmark/types";
import { listPath, type SourceFile } from "../../lib/formats/files";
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
  options: Pick<ScoreOptions, "picks" | "onScored">,
) {
  if (!judgeName)
    throw usageError("--judge needs PROVIDER:MODEL, because benchmark.json names no judge.");
  const [
    { scoreWithJudge },
    { fileCache, defaultCachePath },
    { describeJudgements },
    { isJudgeUnavailable },
  ] = await Promise.all([
    import("../../lib/evaluate/score-with-judge"),
    import("../../lib/judge/file-cache"),
    import("../../lib/evaluate/describe-judgements"),
    import("../../lib/judge/types"),
  ]);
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

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(
    withJudgeValue(args),
    ["BENCHMARK", "PREDICTIONS..."],
    {
      rules: { type: "string" },
      judge: { type: "string" },
      "time-limit": { type: "string" },
      json: { type: "boolean" },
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

  async function score(benchmarkFiles: SourceFile[], files: SourceFile[]): Promise<Scored> {
    const read = readBenchmark(benchmarkFiles, rulebook, truthPicks);
    const benchmark = { ...read, timeLimitSeconds: timeLimit ?? read.timeLimitSeconds };
    const scorerOf =
      (files: SourceFile[]) =>
      async (onScored?: ScoreOptions["onScored"]): Promise<Scored> => {
        const options = { picks, onScored };
        if (values.judge !== undefined)
          return scoreJudged(benchmark, files, values.judge || benchmark.judge, options);
        const onProgress = progress("Scored");
        // Cells cannot be handed over from other threads.
        const report = onScored
          ? await scoreFiles(benchmark, files, { ...options, onProgress })
          : await scoreInThreads(benchmark, { benchmarkFiles, files, picks }, onProgress);
        return { report };
      };
    if (!baseline) return scorerOf(files)();
    const { gateFiles } = await import("../../lib/evaluate/gate/gate-files");
    return withUnpackedAnswers(await listPath(baseline), (earlier) =>
      gateFiles(benchmark, { baseline: scorerOf(earlier), run: scorerOf(files) }, maxDrop),
    );
  }

  const { report, notes, gate } = await withUnpacked(
    await listPath(benchmarkPath),
    (benchmarkFiles) => withUnpackedAnswers(sources, (files) => score(benchmarkFiles, files)),
  );
  if (gate?.regressed) process.exitCode = 1;
  if (values.json) return console.log(JSON.stringify({ ...report, gate }));
  if (gate && values.markdown) return print(await gateAsMarkdown(gate));
  if (notes) print(`${notes}\n`);
  print(describeResult(report));
  if (gate) print(`\n${describeGate(gate)}`);
}

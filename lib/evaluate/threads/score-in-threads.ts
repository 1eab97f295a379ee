import { once } from "node:events";
import { availableParallelism } from "node:os";
import type { Benchmark } from "../../formats/benchmark/types";
import { packagePath } from "../../package-root";
import {
  reportOf,
  scoreFiles,
  scoreShare,
  type ScoreOptions,
  type ScoreReport,
  type Share,
} from "../score-files";
import type { ThreadJob } from "./job";

// A thread takes a while to start and to warm up, which a small job does not repay.
const BYTES_A_THREAD = 8 << 20;
const DOCUMENTS_A_THREAD = 4;
const MAX_THREADS = 4;

/**
 * Spreads a large run's documents over threads. Each reads the predictions for itself, because
 * parsing one is cheaper than copying it between threads.
 */
export async function scoreInThreads(
  benchmark: Benchmark,
  sources: Pick<ThreadJob, "benchmarkFiles" | "files" | "answerPath">,
  onProgress: ScoreOptions["onProgress"],
): Promise<ScoreReport> {
  const { entries, rulebook } = benchmark;
  const options = { onProgress, answerPath: sources.answerPath };
  const bytes = sources.files.reduce((total, { size }) => total + size, 0);
  const threads = Math.floor(
    Math.min(
      bytes / BYTES_A_THREAD,
      entries.length / DOCUMENTS_A_THREAD,
      availableParallelism(),
      MAX_THREADS,
    ),
  );
  if (threads < 2) return scoreFiles(benchmark, sources.files, options);

  const { Worker } = await import("node:worker_threads");
  const oneADocument = () => new Int32Array(new SharedArrayBuffer(4 * entries.length));
  const sharing = { taken: oneADocument(), toldLines: oneADocument() };
  const workerData: ThreadJob = { ...sources, rulebook, sharing };
  const helpers = Array.from(
    { length: threads - 1 },
    () => new Worker(packagePath("dist", "score-thread.js"), { workerData }),
  );
  try {
    const shares = helpers.map(async (helper) => (await once(helper, "message"))[0] as Share);
    return reportOf(
      benchmark,
      await Promise.all([scoreShare(benchmark, sources.files, options, sharing), ...shares]),
    );
  } finally {
    await Promise.all(helpers.map((helper) => helper.terminate()));
  }
}

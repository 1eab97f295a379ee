import { once } from "node:events";
import { availableParallelism } from "node:os";
import type { Benchmark } from "../../formats/benchmark/types";
import { packagePath } from "../../runtime/package-root";
import {
  reportOf,
  scoreFiles,
  type ScoreOptions,
  type ScoreReport,
  type Share,
} from "../score-files";
import { tuneEngine } from "./engine";
import type { ThreadJob } from "./job";

// A thread takes a while to start and to warm up, which a small job does not repay.
const BYTES_A_THREAD = 8 << 20;
const DOCUMENTS_A_THREAD = 4;
const MAX_THREADS = 4;
/**
 * A document that fits in V8's young heap dies there without being copied.
 * Only a new thread's heap can be sized, so the main thread just waits.
 */
const YOUNG_HEAP_MB = 96;
const PROGRESS_MS = 250;

/**
 * Spreads a large run's documents over threads. Each reads the predictions for itself, because
 * parsing one is cheaper than copying it between threads.
 */
export async function scoreInThreads(
  benchmark: Benchmark,
  sources: Omit<ThreadJob, "rulebook" | "truthPicks" | "sharing">,
  onProgress: ScoreOptions["onProgress"],
): Promise<ScoreReport> {
  const { entries, rulebook } = benchmark;
  const bytes = sources.files.reduce((total, { size }) => total + size, 0);
  const threads = Math.floor(
    Math.min(
      bytes / BYTES_A_THREAD,
      entries.length / DOCUMENTS_A_THREAD,
      availableParallelism(),
      MAX_THREADS,
    ),
  );
  if (threads < 2) {
    tuneEngine();
    return scoreFiles(benchmark, sources.files, { ...sources, onProgress });
  }

  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const oneADocument = () => new Int32Array(new SharedArrayBuffer(4 * entries.length));
  const sharing = { taken: oneADocument(), toldLines: oneADocument() };
  const workerData: ThreadJob = { ...sources, rulebook, truthPicks: benchmark.picks, sharing };
  const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_HEAP_MB };
  const workers = Array.from(
    { length: threads },
    () => new Worker(packagePath("dist", "score-thread.js"), { workerData, resourceLimits }),
  );
  const countDone = () => Math.max(0, sharing.taken.reduce((sum, flag) => sum + flag) - threads);
  const timer = setInterval(() => onProgress?.(countDone(), entries.length), PROGRESS_MS);
  try {
    const shares = workers.map(async (worker) => (await once(worker, "message"))[0] as Share);
    const report = reportOf(benchmark, await Promise.all(shares));
    onProgress?.(entries.length, entries.length);
    return report;
  } finally {
    clearInterval(timer);
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

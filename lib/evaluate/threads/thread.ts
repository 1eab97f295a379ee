import { readBenchmark } from "../../formats/benchmark/read";
import { scoreShare } from "../score-files";
import { tuneEngine } from "./engine";
import type { ThreadJob } from "./job";

/** What a thread that scores for `score` does. */
export async function runThread(): Promise<void> {
  const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");
  const { benchmarkFiles, files, rulebook, sharing, truthPicks, ...asked } =
    workerData as ThreadJob;
  // The young heap then reaches its full size at once.
  tuneEngine("--semi-space-growth-factor=64");
  const benchmark = readBenchmark(benchmarkFiles, rulebook, truthPicks);
  parentPort!.postMessage(await scoreShare(benchmark, files, asked, sharing));
}

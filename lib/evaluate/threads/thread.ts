// The entry point of a thread that scores for `score`.
import { parentPort, workerData } from "node:worker_threads";
import { readBenchmark } from "../../formats/benchmark/read";
import { scoreShare } from "../score-files";
import type { ThreadJob } from "./job";

const { benchmarkFiles, files, rulebook, sharing, answerPath } = workerData as ThreadJob;
parentPort!.postMessage(
  await scoreShare(readBenchmark(benchmarkFiles, rulebook), files, { answerPath }, sharing),
);

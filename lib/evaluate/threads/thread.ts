// The entry point of a thread that scores for `score`.
import { parentPort, workerData } from "node:worker_threads";
import { readBenchmark } from "../../formats/benchmark/read";
import { scoreShare } from "../score-files";
import type { ThreadJob } from "./job";

const { benchmarkFiles, files, rulebook, sharing, picks, truthPicks } = workerData as ThreadJob;
const benchmark = readBenchmark(benchmarkFiles, rulebook, truthPicks);
parentPort!.postMessage(await scoreShare(benchmark, files, { picks }, sharing));

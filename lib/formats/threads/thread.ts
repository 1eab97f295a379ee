// The entry point of a thread that helps `score`.
import { parentPort, workerData } from "node:worker_threads";
import { readBenchmark } from "../benchmark/read";
import { scoreShare } from "../score-files";
import { claimsIn, type ThreadJob } from "./job";

const { benchmarkFiles, files, rules, taken } = workerData as ThreadJob;
parentPort!.postMessage(await scoreShare(readBenchmark(benchmarkFiles, rules), files, claimsIn(taken)));

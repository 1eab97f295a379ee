// Usage: npm run bench [-- PART ... WORKLOAD ...]
// For install and version, BENCH_RUNS sets the number of runs and BENCH_SCALE the length of lists.
// For the scorer, BENCH_RUNS sets how often each command is timed.
// For the scorer, readers, comparison and cells, BENCH_BASELINE names a built checkout to measure as well.
// For checking, BENCH_RUNS sets how many seeds are tried.
// For writers, BENCH_MINUTES adds that many minutes of mixed traffic, to watch memory.
import { benchBoard } from "./board";
import { benchChecking } from "./checking";
import { benchFairness } from "./fairness";
import { benchInstall } from "./install";
import { benchCells, benchComparison, benchReaders } from "./reading";
import { benchScorer } from "./scorer";
import { benchSizes } from "./sizes";
import { benchUpload } from "./upload";
import { benchVersion } from "./version";
import { WORKLOADS } from "./workloads";
import { benchWriters } from "./writers";

const PARTS = [
  "scorer",
  "upload",
  "board",
  "install",
  "version",
  "fairness",
  "readers",
  "writers",
  "comparison",
  "cells",
  "sizes",
  "checking",
];
const asked = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const known = [...PARTS, ...Object.keys(WORKLOADS)];
if (asked.some((name) => !known.includes(name)))
  throw new Error(`Choose from ${known.join(", ")}.`);

const workloads = Object.keys(WORKLOADS).filter(
  (name) => asked.includes("scorer") || asked.includes(name),
);
if (workloads.length) await benchScorer(workloads);
if (asked.includes("upload")) await benchUpload();
if (asked.includes("board")) await benchBoard();
if (asked.includes("install")) await benchInstall();
if (asked.includes("version")) await benchVersion();
if (asked.includes("fairness")) await benchFairness();
if (asked.includes("readers")) await benchReaders();
if (asked.includes("writers")) await benchWriters();
if (asked.includes("comparison")) await benchComparison();
if (asked.includes("cells")) await benchCells();
if (asked.includes("sizes")) await benchSizes();
if (asked.includes("checking")) await benchChecking();

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { ScoreReport } from "../../lib/evaluate/score-files";
import { withScratch } from "../../lib/formats/files";
import { packagePath } from "../../lib/package-root";
import { printHeader, printRow, quantile } from "./measure";
import { WORKLOADS, writeWorkload } from "./workloads";

const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>console.error('maxRSS',process.resourceUsage().maxRSS))";
const PARSE_ONLY = `
  const { readdirSync, readFileSync } = require("node:fs");
  for (const name of readdirSync("benchmark/all")) JSON.parse(readFileSync("benchmark/all/" + name, "utf8"));
  for (const line of readFileSync("predictions.jsonl", "utf8").trim().split("\\n")) JSON.parse(line);`;
const SLOW_SECONDS = 8;

/** The median of three whole processes, or one if it is slow. */
function timeNode(cwd: string, args: string[]) {
  const once = () => {
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      ["--import", REPORT_MEMORY, ...args],
      {
        cwd,
        encoding: "utf8",
        maxBuffer: 1 << 30,
      },
    );
    if (status !== 0) throw new Error(stderr);
    return {
      seconds: (performance.now() - started) / 1000,
      stdout,
      megabytes: Math.round(Number(/maxRSS (\d+)/.exec(stderr)![1]) / 1024),
    };
  };
  const first = once();
  return first.seconds > SLOW_SECONDS
    ? first
    : {
        ...first,
        seconds: quantile(
          [first, once(), once()].map(({ seconds }) => seconds),
          0.5,
        ),
      };
}

export const timeScore = (folder: string) =>
  timeNode(folder, [
    packagePath("dist", "cli.js"),
    "score",
    "benchmark",
    join(folder, "predictions.jsonl"),
    "--json",
  ]);

export async function benchScorer(names: string[]): Promise<void> {
  printHeader("Workload", "What it is", "Parse only", "Score", "Memory", "Exact");
  for (const name of names) {
    await withScratch(async (folder) => {
      writeWorkload(name, folder);
      const parsed = timeNode(folder, ["--eval", PARSE_ONLY]);
      const scored = timeScore(folder);
      const { exact } = (JSON.parse(scored.stdout) as ScoreReport).summary;
      printRow(
        name,
        WORKLOADS[name]!.about,
        `${parsed.seconds.toFixed(2)} s`,
        `${scored.seconds.toFixed(2)} s`,
        `${scored.megabytes} MB`,
        exact ? "yes" : "no",
      );
    });
  }
}

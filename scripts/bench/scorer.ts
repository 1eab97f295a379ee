import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import type { ScoreReport } from "../../lib/evaluate/score-files";
import { withScratch } from "../../lib/formats/disk/files";
import { packagePath } from "../../lib/runtime/package-root";
import { printHeader, printRow, quantile } from "./measure";
import { WORKLOADS, writeWorkload } from "./workloads";

const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>console.error('maxRSS',process.resourceUsage().maxRSS))";
const PARSE_ONLY = `
  const { readdirSync, readFileSync } = require("node:fs");
  for (const name of readdirSync("benchmark/all")) JSON.parse(readFileSync("benchmark/all/" + name, "utf8"));
  for (const line of readFileSync("predictions.jsonl", "utf8").trim().split("\\n")) JSON.parse(line);`;
const SLOW_SECONDS = 8;
const RUNS = Number(process.env.BENCH_RUNS ?? 3);

function runNode(cwd: string, args: string[]) {
  const started = performance.now();
  const options = { cwd, encoding: "utf8", maxBuffer: 1 << 30 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - started) / 1000, stdout, stderr };
}

/** Each command's median time. They run in turn, so that a busy spell slows all of them alike. */
function timeInTurn(cwd: string, commands: string[][]): number[] {
  const round = () => commands.map((args) => runNode(cwd, args).seconds);
  const rounds = [round()];
  while (rounds.length < RUNS && Math.max(...rounds[0]!) < SLOW_SECONDS) rounds.push(round());
  return commands.map((_, at) =>
    quantile(
      rounds.map((times) => times[at]!),
      0.5,
    ),
  );
}

const scoreCommand = (checkout: string) => [
  join(checkout, "dist", "cli.js"),
  ...["score", "benchmark", "predictions.jsonl", "--json"],
];

export const timeScore = (folder: string) => ({
  seconds: timeInTurn(folder, [scoreCommand(packagePath())])[0]!,
});

export async function benchScorer(names: string[]): Promise<void> {
  const { BENCH_BASELINE } = process.env;
  const ours = scoreCommand(packagePath());
  const commands = [["--eval", PARSE_ONLY], ours];
  const columns = ["Workload", "What it is", "Parse only", "Score", "Memory", "Exact"];
  if (BENCH_BASELINE) {
    commands.push(scoreCommand(resolve(BENCH_BASELINE)));
    columns.push("Baseline", "Share of it");
  }
  printHeader(...columns);
  for (const name of names) {
    await withScratch(async (folder) => {
      writeWorkload(name, folder);
      const { stdout, stderr } = runNode(folder, ["--import", REPORT_MEMORY, ...ours]);
      const { exact } = (JSON.parse(stdout) as ScoreReport).summary;
      const megabytes = Math.round(Number(/maxRSS (\d+)/.exec(stderr)![1]) / 1024);
      const [parsed, scored, baseline] = timeInTurn(folder, commands) as [number, number, number?];
      printRow(
        name,
        WORKLOADS[name]!.about,
        `${parsed.toFixed(2)} s`,
        `${scored.toFixed(2)} s`,
        `${megabytes} MB`,
        exact ? "yes" : "no",
        ...(baseline ? [`${baseline.toFixed(2)} s`, (scored / baseline).toFixed(2)] : []),
      );
    });
  }
}

import { realpath } from "node:fs/promises";
import { count, dollars, percent, plural } from "../../lib/display";
import { combineFiles, type CombineReport } from "../../lib/evaluate/combine-files";
import type { VoiceFiles } from "../../lib/evaluate/spool-runs";
import { writingWhole } from "../../lib/evaluate/write-whole";
import { readRulebookName } from "../../lib/formats/benchmark/info";
import { withBenchmark } from "../../lib/formats/benchmark/read";
import { stringifyJson } from "../../lib/json/value";
import { print, progress, readArguments, required, usageError } from "./command";
import { describeProblems, listVoices } from "./voices";

function describeReport(report: CombineReport, runs: VoiceFiles[], out: string): string {
  const { documents, answered, values, unanimous, unpriced, costUsd } = report;
  const problems = describeProblems(report.problems);
  return [
    ...(problems.length ? [...problems, ""] : []),
    `Combined ${plural(documents, "document")} into ${out}. A tie goes to the first of:`,
    ...runs.map(({ name }, at) => `  ${name}, which answered ${count(answered[at]!)}`),
    ...(values
      ? [`All agree on ${percent(unanimous / values)} of ${plural(values, "value")}.`]
      : []),
    unpriced
      ? `The cost of ${plural(unpriced, "document")} is unknown, since a run states none.`
      : `Together they cost ${dollars(costUsd)}.`,
  ].join("\n");
}

async function refuseInput(out: string, runs: VoiceFiles[]): Promise<void> {
  const target = await realpath(out).catch(() => undefined);
  if (!target) return;
  for (const { name, files } of runs)
    for (const { path } of files)
      if ((await realpath(path)) === target)
        throw usageError(`--out would replace the predictions of ${name}. Name another file.`);
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["BENCHMARK", "PREDICTIONS..."], {
    out: { type: "string" },
    rules: { type: "string" },
    json: { type: "boolean" },
  });
  const [benchmarkPath, ...paths] = positionals;
  const out = required(values.out, "--out");
  const runs = await listVoices(paths);
  await refuseInput(out, runs);
  const report = await withBenchmark(
    benchmarkPath,
    (benchmark) =>
      writingWhole(out, (write) =>
        combineFiles(benchmark, runs, { write, onProgress: progress("Combined") }),
      ),
    readRulebookName(values.rules, "--rules"),
  );
  if (values.json) console.log(stringifyJson(report));
  else print(describeReport(report, runs, out));
}

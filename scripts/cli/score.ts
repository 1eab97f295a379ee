import { readRulebookName } from "../../lib/formats/benchmark/info";
import { withBenchmark } from "../../lib/formats/benchmark/read";
import { listPath, withUnpacked } from "../../lib/formats/files";
import { scoreFiles } from "../../lib/formats/score-files";
import { print, progress, readArguments } from "./command";
import { describeResult } from "./report";

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["BENCHMARK", "PREDICTIONS..."], {
    rules: { type: "string" },
    json: { type: "boolean" },
  });
  const [benchmarkPath, ...paths] = positionals;
  const sources = (await Promise.all(paths.map(listPath))).flat();
  const report = await withBenchmark(
    benchmarkPath,
    (benchmark) => withUnpacked(sources, (files) => scoreFiles(benchmark, files, { onProgress: progress("Scored") })),
    readRulebookName(values.rules, "--rules"),
  );
  if (values.json) console.log(JSON.stringify(report));
  else print(describeResult(report.summary, report.signature, report.problems));
}

import { readdir } from "node:fs/promises";
import { plural, shortened } from "../../lib/display";
import { consensusOfFiles, type ConsensusReport } from "../../lib/evaluate/consensus-files";
import { draftWriter } from "../../lib/evaluate/write-drafts";
import { readRulebookName } from "../../lib/formats/benchmark/info";
import { withBenchmark } from "../../lib/formats/benchmark/read";
import { KIND_NAMES, type Dispute } from "../../lib/gold/dispute";
import { stringifyJson, type Json } from "../../lib/json/value";
import { print, progress, readArguments, usageError } from "./command";
import { describeProblems, listVoices } from "./voices";

const MAX_VALUE_LENGTH = 200;

const show = (value: Json) =>
  value === null ? "nothing" : shortened(stringifyJson(value), MAX_VALUE_LENGTH);

function describeFinding({ document, path, kind, gold, agreed, voices, of }: Dispute): string {
  return [
    `${document}: ${path} (${KIND_NAMES[kind]}; ${voices.length} of ${of} agree)`,
    `  expected  ${show(gold)}`,
    `  agreed    ${show(agreed)}`,
    `  systems   ${voices.join(", ")}`,
  ].join("\n");
}

function describeOpen({ document, path, kind, candidates }: Dispute): string {
  const given = candidates.filter(({ voices }) => voices.length);
  return [
    `${document}: ${path} (${kind === "missing record" ? "record" : "cell"} to review)`,
    ...given.map(({ value, voices }) => `  ${show(value)} from ${voices.join(", ")}`),
  ].join("\n");
}

function describeReport(
  { audited, findings, drafts, problems }: ConsensusReport,
  out: string | undefined,
): string {
  const open = drafts.flatMap(({ disputes }) => disputes);
  const lines = [...findings.map(describeFinding), ...open.map(describeOpen)];
  if (problems.length) lines.push("", ...describeProblems(problems));
  if (lines.length) lines.push("");
  if (audited || !drafts.length)
    lines.push(`Audited ${plural(audited, "document")}: ${plural(findings.length, "finding")}.`);
  if (drafts.length) {
    const written = out ? `Written to ${out}.` : "Add --out FOLDER to write the drafts.";
    lines.push(
      `Drafted ${plural(drafts.length, "document")}, leaving ${open.length} to review. ${written}`,
    );
    const unfinished = drafts.filter(({ disputes }) => disputes.length).length;
    if (out && unfinished)
      lines.push(
        `${plural(unfinished, "document is", "documents are")} not scored until reviewed. Settle what each .draft.json lists under _undecided, then rename it over its .test.json.`,
      );
  }
  return lines.join("\n");
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["BENCHMARK", "PREDICTIONS..."], {
    rules: { type: "string" },
    out: { type: "string" },
    json: { type: "boolean" },
  });
  const [benchmarkPath, ...paths] = positionals;
  const { out } = values;
  if (out && (await readdir(out).catch(() => [])).length)
    throw usageError(
      `${out} is not empty. Drafts go to a new folder, so that they replace no ground truth.`,
    );
  const voices = await listVoices(paths);
  const report = await withBenchmark(
    benchmarkPath,
    (benchmark) =>
      consensusOfFiles(benchmark, voices, {
        onProgress: progress("Compared"),
        onDraft: out ? draftWriter(out, benchmark) : undefined,
      }),
    readRulebookName(values.rules, "--rules"),
  );
  if (values.json) console.log(stringifyJson(report));
  else print(describeReport(report, out));
}

import { plural } from "../../lib/display";
import { withUnpacked } from "../../lib/formats/disk/archives";
import { readRulebookName } from "../../lib/formats/benchmark/info";
import { listPath } from "../../lib/formats/disk/files";
import { groupByCause } from "../../lib/gold/lint";
import { lintBenchmark } from "../../lib/gold/lint-benchmark";
import type { Finding } from "../../lib/gold/lint/findings";
import { print, progress, readArguments } from "./command";
import { readTruthFlags, TRUTH_FLAGS } from "./picks";

function describeFindings(findings: Finding[], documents: number): string {
  const lines: string[] = [];
  for (const group of groupByCause(findings)) {
    lines.push(`${group.cause} (${plural(group.documents, "document")})`);
    group.findings.forEach(({ document, path, message }, at) => {
      if (document !== group.findings[at - 1]?.document) lines.push(`  ${document}`);
      lines.push(`    ${path && `${path}: `}${message}`);
    });
    lines.push("");
  }
  const faulty = new Set(findings.map(({ document }) => document)).size;
  const total = findings.length
    ? `${plural(findings.length, "finding")} in ${faulty} of`
    : "No findings in";
  return [...lines, `${total} ${plural(documents, "document")}.`].join("\n");
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["BENCHMARK"], {
    rules: { type: "string" },
    json: { type: "boolean" },
    ...TRUTH_FLAGS,
  });
  const rulebook = readRulebookName(values.rules, "--rules");
  const { documents, findings } = await withUnpacked(await listPath(positionals[0]), (files) =>
    lintBenchmark(files, {
      rulebook,
      picks: readTruthFlags(values),
      onProgress: progress("Checked"),
    }),
  );
  if (values.json)
    console.log(
      JSON.stringify({ findings: groupByCause(findings).flatMap((group) => group.findings) }),
    );
  else print(describeFindings(findings, documents));
  if (findings.length) process.exitCode = 1;
}

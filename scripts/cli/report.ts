import { dollars, percent, seconds } from "../../lib/display";
import type { Problem } from "../../lib/formats/predictions/types";
import type { Summary } from "../../lib/scoring";

/** A result in words, as `score` and `submit` print it. */
export function describeResult(summary: Summary, signature: string, problems: Problem[]): string {
  const rows = [
    ["Value F1", `${summary.exact ? "" : "at least "}${percent(summary.valueF1)}`],
    ["Precision", percent(summary.precision)],
    ["Recall", percent(summary.recall)],
    ["Word F1", percent(summary.wordF1)],
    ["Page F1", percent(summary.pageF1)],
    ["Completeness", percent(summary.completeness)],
    ["Valid rate", percent(summary.validRate)],
    ["Pass rate", percent(summary.passRate)],
    ["Cost per page", dollars(summary.costPerPage)],
    ["Cost per correct", dollars(summary.costPerCorrect)],
    ["Latency", seconds(summary.latencySeconds)],
    ["Attempted", `${summary.attempted} of ${summary.documents}`],
    ["Signature", signature],
  ];
  const listed = problems.map(({ file, message }) => `  ${file ? `${file}: ` : ""}${message}`);
  return [
    ...rows.map(([name, value]) => name!.padEnd(18) + value),
    ...(listed.length ? ["", "Problems", ...listed] : []),
  ].join("\n");
}

import { decimal, percent, perThousand, seconds } from "../../lib/display";
import type { UploadCheck } from "../../lib/formats/predictions/check";
import { describeCheck } from "../../lib/formats/predictions/describe-check";
import type { Problem } from "../../lib/formats/predictions/types";
import type { ConfidenceFigures, Summary } from "../../lib/scoring";

interface Result {
  summary: Summary & { confidence?: ConfidenceFigures | null };
  signature: string;
  problems: Problem[];
  /** An older site sends none. */
  check?: UploadCheck;
}

const aligned = ([name, value]: string[]) => name!.padEnd(18) + value;

const confidenceRows = ({ coverage, augrc, auroc, brier, ece }: ConfidenceFigures) => [
  ["With confidence", percent(coverage)],
  ["AUGRC", decimal(augrc)],
  ["AUROC", decimal(auroc)],
  ["Brier score", decimal(brier)],
  ["ECE", decimal(ece)],
];

/** A result in words, as `score` and `submit` print it. */
export function describeResult({ summary, signature, problems, check }: Result): string {
  const rows = [
    ["Value F1", `${summary.exact ? "" : "at least "}${percent(summary.valueF1)}`],
    ["Perfect documents", percent(summary.perfectRate)],
    ["Precision", percent(summary.precision)],
    ["Recall", percent(summary.recall)],
    ["Word F1", percent(summary.wordF1)],
    ["Page F1", percent(summary.pageF1)],
    ["Completeness", percent(summary.completeness)],
    ["Valid rate", percent(summary.validRate)],
    ["Pass rate", percent(summary.passRate)],
    ...(summary.confidence ? confidenceRows(summary.confidence) : []),
    ["Per 1,000 pages", perThousand(summary.costPerPage)],
    ["Per 1,000 correct", perThousand(summary.costPerCorrect)],
    ["Latency", seconds(summary.latencySeconds)],
    ["Attempted", `${summary.attempted} of ${summary.documents}`],
    ["Signature", signature],
  ];
  const listed = problems.map(({ file, message }) => `  ${file ? `${file}: ` : ""}${message}`);
  return [
    ...rows.map(aligned),
    ...(check
      ? ["", "How the files were read", ...describeCheck(check).map((row) => `  ${aligned(row)}`)]
      : []),
    ...(listed.length ? ["", "Problems", ...listed] : []),
  ].join("\n");
}

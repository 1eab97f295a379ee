import { decimal, markEstimate, percent, perThousand, seconds } from "../../lib/display";
import { faultsOf } from "../../lib/evaluate/field-totals";
import type { ScoreReport } from "../../lib/evaluate/score-files";
import type { UploadCheck } from "../../lib/formats/predictions/check";
import type { Problem } from "../../lib/formats/predictions/types";
import { axisOf } from "../../lib/formats/names/tags";
import type { ConfidenceFigures, Summary } from "../../lib/scoring";
import { aligned, answerLines, problemLines, truthLines } from "./checks";
import { inColumns } from "./columns";
import { habitLines, kindLines } from "./habits";

const MAX_SLICES = 20;

interface Result extends Partial<
  Pick<ScoreReport, "slices" | "worstFields" | "groundTruth" | "mistakes">
> {
  summary: Summary & { confidence?: ConfidenceFigures | null };
  signature: string;
  problems: Problem[];
  /** An older site sends none, or one without a sample. */
  check?: UploadCheck;
}

const confidenceRows = ({ coverage, augrc, auroc, brier, ece }: ConfidenceFigures) => [
  ["With confidence", percent(coverage)],
  ["AUGRC", decimal(augrc)],
  ["AUROC", decimal(auroc)],
  ["Brier score", decimal(brier)],
  ["ECE", decimal(ece)],
];

/** The largest slices that are not the whole, in the order of their tags. */
function sliceLines({ slices = [], summary }: Result): string[] {
  const parts = slices.filter(({ documents }) => documents < summary.documents);
  const largest = new Set(parts.toSorted((a, b) => b.documents - a.documents).slice(0, MAX_SLICES));
  const rows = parts
    .filter((slice) => largest.has(slice))
    .map(({ tag, label, documents, valueF1 }) => [
      `${axisOf(tag).replaceAll("_", " ")}: ${label}`,
      String(documents),
      percent(valueF1),
    ]);
  if (!rows.length) return [];
  const rest = parts.length > MAX_SLICES ? ["--json lists the smaller slices too."] : [];
  return ["", ...inColumns([["Slices", "Documents", "Value F1"], ...rows]), ...rest];
}

function fieldLines({ worstFields = [] }: Result): string[] {
  const header = ["Worst fields", "Faults", "Wrong", "Omitted", "Hallucinated", "Correct"];
  const rows = worstFields.map((totals) => {
    const { field, wrong, omitted, hallucinated, correct } = totals;
    return [field, ...[faultsOf(totals), wrong, omitted, hallucinated, correct].map(String)];
  });
  return rows.length ? ["", ...inColumns([header, ...rows])] : [];
}

/** A result in words, as `score` and `submit` print it. */
export function describeResult(result: Result): string {
  const { summary, signature, problems, check, groundTruth, mistakes } = result;
  const rows = [
    ["Value F1", `${summary.exact ? "" : "at least "}${percent(summary.valueF1)}`],
    ["Perfect documents", percent(summary.perfectRate)],
    ["Perfect records", percent(summary.perfectRecords)],
    ["Precision", percent(summary.precision)],
    ["Recall", percent(summary.recall)],
    ["Word F1", percent(summary.wordF1)],
    ["Page F1", percent(summary.pageF1)],
    ["Completeness", percent(summary.completeness)],
    ["Valid rate", percent(summary.validRate)],
    ["Pass rate", percent(summary.passRate)],
    ...(summary.confidence ? confidenceRows(summary.confidence) : []),
    ["Per 1,000 pages", markEstimate(perThousand(summary.costPerPage), summary)],
    ["Per 1,000 correct", markEstimate(perThousand(summary.costPerCorrect), summary)],
    ["Latency", seconds(summary.latencySeconds)],
    ["Attempted", `${summary.attempted} of ${summary.documents}`],
    ["Signature", signature],
  ];
  return [
    ...(mistakes ? habitLines(mistakes) : []),
    ...rows.map(aligned),
    ...(mistakes ? kindLines(mistakes) : []),
    ...sliceLines(result),
    ...fieldLines(result),
    ...(check?.sample === undefined ? [] : answerLines(check)),
    ...(groundTruth ? truthLines(groundTruth) : []),
    ...problemLines(problems),
  ].join("\n");
}

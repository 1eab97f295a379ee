import type { ReportedFigures } from "../formats/reported";
import { MIN_COST_COVERAGE, summarize, type Summary } from "../scoring";
import { rankAmong } from "../stats/ranks";
import type { Range } from "../stats/sample";
import type { ReportedResult, Submission } from "../store/generated/client";
import type { Slice } from "./catalog";

export type Standing = "reported" | "self-submitted" | "verified" | "baseline";

/** A row of a board. */
export interface Entry extends Omit<Summary, "documents" | "attempted"> {
  submissionId: string | null;
  system: string;
  organisation: string;
  category: string;
  standing: Standing;
  /** Ours. A reported result has none. */
  rank: number | null;
  /** Among its authors' own results. */
  publishedRank: number | null;
  rankRange: Range | null;
  interval: Range | null;
  documents: number | null;
  attempted: number | null;
  costSpread: boolean;
  /** Its owner had seen the hidden answers. */
  sawAnswers: boolean;
  /** How many published submissions the system has. */
  submissions: number;
  /** With hidden answers, how many times its owner has submitted. */
  attempts: number | null;
  submittedAt: string | null;
}

export const standingOf = ({ ownerId, verified }: Submission): Standing =>
  verified ? "verified" : ownerId ? "self-submitted" : "baseline";

/** Why an entry's cost cannot be set against others', if it cannot. */
export function costDoubt({
  costPerPage,
  costCoverage,
}: Pick<Entry, "costPerPage" | "costCoverage">): string | undefined {
  if (costPerPage === null) return "cost unknown";
  if (costPerPage === 0) return "states a cost of zero";
  return (costCoverage ?? 1) < MIN_COST_COVERAGE
    ? `states a cost for only ${Math.floor(100 * costCoverage!)}% of its documents`
    : undefined;
}

export const reportedSlices = (result: ReportedResult) =>
  result.slices as unknown as Record<string, ReportedFigures | undefined>;

/**
 * Authors publish figures for the whole and for single slices, so other slices have no reported
 * entries.
 */
export function reportedEntries(results: ReportedResult[], { tags, mix }: Slice): Entry[] {
  const listed = results.flatMap((result) => {
    const figures = tags.length <= 1 && !mix.length && reportedSlices(result)[tags[0] ?? ""];
    return figures ? { result, figures } : [];
  });
  const scores = listed.map(({ figures }) => figures.valueF1!);
  return listed.map(({ result, figures }) => ({
    ...summarize([]),
    ...figures,
    submissionId: null,
    system: result.system,
    organisation: "",
    category: result.category ?? "",
    standing: "reported",
    rank: null,
    publishedRank: rankAmong(figures.valueF1!, scores),
    rankRange: null,
    interval: null,
    documents: null,
    attempted: null,
    costSpread: false,
    sawAnswers: false,
    submissions: 0,
    attempts: null,
    submittedAt: null,
  }));
}

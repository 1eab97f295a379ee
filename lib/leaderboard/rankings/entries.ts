import { policyOf } from "../../accounts/policy";
import { isVerifiedName } from "../../accounts/teams/name";
import { publicBoard } from "../../benchmarks/published/boards";
import type { ReportedFigures } from "../../formats/reported/types";
import { MIN_COST_COVERAGE, summarize, type Summary } from "../../scoring";
import type { Range } from "../../stats/sample";
import type { Benchmark, Submission, System } from "../../store/generated/client";
import type { Slice } from "../scores/catalog";
import { kindOf, type Kind } from "./kinds";
import { reportedFigures, type Reported } from "./reported";
import { repeatsOf } from "../scores/mean";
import { summaryOf, type Run } from "../scores/runs";

export const STANDINGS = [
  "reported",
  "self-reported",
  "published",
  "self-submitted",
  "run-here",
  "verified",
  "baseline",
] as const;
export type Standing = (typeof STANDINGS)[number];

/**
 * A row of a board: a run scored here, someone's published outputs scored here, or reported
 * figures.
 */
export interface Entry extends Omit<Summary, "documents" | "attempted"> {
  /** A run's is its submission's. Reported figures' is `BENCHMARK.SYSTEM`, by their addresses. */
  id: string;
  submissionId: string | null;
  system: string;
  systemSlug: string;
  label: string;
  commit: string;
  organisation: string;
  organisationVerified: boolean;
  category: string;
  kind: Kind;
  reasoning: string;
  /** Whether the weights of its model are published, where that is known. */
  openWeights: boolean | null;
  /** It was tuned on the documents that it is scored on. */
  tuned: boolean;
  /** What its table says of how it ran. */
  note: string;
  standing: Standing;
  /** Who published its figures or outputs. */
  source: string | null;
  /** What its authors report for the slice, also where its outputs are scored here. */
  reported: ReportedFigures | null;
  /** Null if it is left out of the ranking, or follows other rules. */
  rank: number | null;
  /** Among its authors' own results. */
  publishedRank: number | null;
  rankRange: Range | null;
  /** Of the figure that the board ranks by. */
  interval: Range | null;
  documents: number | null;
  attempted: number | null;
  costSpread: boolean;
  /** Its outputs state no cost, so it is the reported one. */
  costReported: boolean;
  /** Its owner had seen the hidden answers. */
  sawAnswers: boolean;
  /** How many repeated runs its figures are the mean of. Null for a single run. */
  repeats: number | null;
  /** The lowest and the highest score of those runs. */
  repeatRange: Range | null;
  /** The evidence figures that are zero because it cites nothing. */
  uncited: Evidence[];
  /** With hidden answers, how many times its owner has submitted. */
  attempts: number | null;
  submittedAt: string | null;
}

const EVIDENCE = { wordF1: "wordClaims", pageF1: "pageClaims" } as const;
export type Evidence = keyof typeof EVIDENCE;
const EVIDENCE_NAMES = Object.keys(EVIDENCE) as Evidence[];

/** Authors report a system that cites nothing as zero. */
export const zeroEvidence = (figures: Partial<Record<Evidence, number | null>>) =>
  EVIDENCE_NAMES.filter((name) => figures[name] === 0);

function uncitedBy(run: Run, summary: Summary): Evidence[] {
  const cites = (name: Evidence) =>
    repeatsOf(run).some(({ figures }) => figures[EVIDENCE[name]].some(Boolean));
  return zeroEvidence(summary).filter((name) => !cites(name));
}

export function standingOf({
  ownerId,
  verified,
  source,
  isRunHere,
}: Pick<Submission, "ownerId" | "verified" | "source" | "isRunHere">): Standing {
  if (source) return "published";
  if (verified) return "verified";
  if (isRunHere) return "run-here";
  return ownerId ? "self-submitted" : "baseline";
}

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

/** What every entry takes from its system and its table's row, before it is ranked. */
function describe(profile: System, category: string, row: Reported | undefined) {
  const kind = kindOf(category);
  return {
    systemSlug: profile.slug,
    category,
    kind,
    reasoning: profile.reasoning,
    openWeights: profile.openWeights ?? (kind === "open" || null),
    tuned: !!row?.tuned,
    note: row?.note ?? "",
    rank: null,
    publishedRank: null,
    rankRange: null,
    interval: null,
    repeatRange: null,
    attempts: null,
  };
}

/** A reported row on a slice, if it has figures there. */
export function reportedEntry(benchmark: Benchmark, row: Reported, slice: Slice): Entry | null {
  const figures = reportedFigures(benchmark, row, slice);
  if (!figures) return null;
  return {
    ...summarize([]),
    ...figures,
    ...describe(row.profile, row.category ?? "", row),
    id: `${benchmark.slug}.${row.profile.slug}`,
    submissionId: null,
    system: row.system,
    label: "",
    commit: "",
    organisation: row.profile.organisation,
    organisationVerified: false,
    standing: row.selfReported ? "self-reported" : "reported",
    source: row.source,
    reported: figures,
    documents: figures.documents ?? null,
    attempted: null,
    costSpread: false,
    costReported: false,
    sawAnswers: false,
    repeats: row.scores?.repeats?.length ?? null,
    uncited: zeroEvidence(figures),
    submittedAt: null,
  };
}

/** `row` is what the publisher of its outputs reports of it. */
export function runEntry(
  benchmark: Benchmark,
  run: Run,
  slice: Slice,
  row: Reported | undefined,
): Entry {
  const summary = summaryOf(benchmark, run, slice);
  const { submission, costSpread } = run;
  const { id, system, organisation, source, sawAnswers, createdAt, profile } = submission;
  const category = submission.category || (row?.category ?? "");
  const reported = row ? reportedFigures(benchmark, row, slice) : null;
  const reportedCost =
    costDoubt(summary) || summary.estimatedShare
      ? (reported?.costPerPage ?? row?.slices[""]?.costPerPage)
      : null;
  return {
    ...summary,
    ...(reportedCost && {
      costPerPage: reportedCost,
      billPerPage: null,
      costPerCorrect: null,
      costCoverage: null,
      estimatedShare: null,
    }),
    ...describe(profile, category, row),
    id,
    submissionId: id,
    system: row?.system ?? system,
    label: submission.label,
    commit: submission.commit,
    organisation,
    organisationVerified: isVerifiedName(organisation, profile),
    standing: standingOf(submission),
    source,
    reported,
    costSpread,
    costReported: !!reportedCost,
    sawAnswers,
    repeats: run.repeats?.length ?? null,
    // Only citations of cells that have evidence are counted, which would tell of hidden answers.
    uncited: policyOf(benchmark).showsDetail ? uncitedBy(run, summary) : [],
    submittedAt: createdAt.toISOString(),
  };
}

export type Attempts = Pick<Entry, "attempted" | "documents">;

/** A run's score and cost say nothing of documents that it did not attempt. */
export const isPartial = ({ attempted, documents }: Attempts) =>
  attempted !== null && attempted < documents!;

/** What stands beside the score of a partial run. */
export const partialNote = (run: Attempts) =>
  isPartial(run) ? `attempted ${run.attempted} of ${run.documents}` : undefined;

/** What a bill scales with, where a cost is known. A reported result has only its mean to go by. */
export const pricePerPage = ({ billPerPage, costPerPage }: Entry) => billPerPage ?? costPerPage!;

export const isUncited = ({ uncited }: Pick<Entry, "uncited">, name: string) =>
  uncited.some((each) => each === name);

export interface SystemFilter {
  category: string;
  kind?: Kind;
  /** Only those with open weights. */
  open?: boolean;
}

export const isOfKind = (entry: Entry, { category, kind, open }: SystemFilter) =>
  (!category || entry.category === category) &&
  (!kind || entry.kind === kind) &&
  (!open || !!entry.openWeights);

/** Whether it is a product of those who made the benchmark. */
export function isPublishers(benchmarkSlug: string, { system }: Pick<Entry, "system">): boolean {
  const product = publicBoard(benchmarkSlug)?.product;
  return !!product && system.toLowerCase().startsWith(product.toLowerCase());
}

/** Where a run's price comes from. Only a page price is stated as it is shown. */
export function costOrigin(entry: Entry, { submission }: Run): string {
  if (entry.costReported) return "Its authors report this cost.";
  if (costDoubt(entry)) return `The run ${costDoubt(entry)}.`;
  if (entry.estimatedShare) return "Estimated from the tokens that it states, at list prices.";
  if (submission.pagePrice !== null) return "Its owner states this price.";
  if (entry.costSpread)
    return "The total that its owner states, over all pages. Costs stated by document give a mean over documents, which can differ.";
  return "The mean cost of a page, worked out from the cost that it states for each document.";
}

// There is one kind of benchmark. Its policy says how it is governed, and nothing else asks who
// owns it, or whether its answers are hidden, in order to decide how it behaves.
import type { Benchmark } from "../store/generated/client";

/** What follows from who owns it. */
interface Governance {
  /**
   * Strangers compete on it. Each publishes their own runs, under names that they keep, and runs
   * are screened. Otherwise colleagues share it: every run is ranked at once, and its maintainers
   * look after them all.
   */
  isContest: boolean;
  /** Who has one say on the ground truth: each account, or each maker of a system. */
  independent: "accounts" | "makers";
  /** Otherwise the latest decision on a cell stands. */
  reviewersMustAgree: boolean;
  /** The least role that takes decisions and corrections into a version. */
  amendedBy: "reviewer" | "maintainer";
  /** A decision that breaks the schema is refused. A buyer's schema often asks for too much. */
  checksSchema: boolean;
  /** A draft is scored while it has open questions, and follows every change of the runs. */
  scoresDrafts: boolean;
  /** Maintainers add documents, and remove them for good. Otherwise that takes an import. */
  editsDocuments: boolean;
}

const OF_THE_SITE: Governance = {
  isContest: true,
  independent: "accounts",
  reviewersMustAgree: true,
  amendedBy: "maintainer",
  checksSchema: true,
  scoresDrafts: false,
  editsDocuments: false,
};

const OF_AN_ACCOUNT: Governance = {
  isContest: false,
  independent: "makers",
  reviewersMustAgree: false,
  amendedBy: "reviewer",
  checksSchema: false,
  scoresDrafts: true,
  editsDocuments: true,
};

/** What follows from whether its answers are hidden. `hidden-answers.ts` does the rounding. */
interface Disclosure {
  /**
   * It tells of single documents and cells, of any slice, and of confidence. A submitter chooses the
   * confidence scores, and so which cells such a figure is about: with a score on one cell alone, the
   * Brier score is that cell's verdict, however it is rounded.
   */
  showsDetail: boolean;
  /** Figures are rounded, and intervals and tests are worked out from the rounded ones. */
  roundsFigures: boolean;
  /** Every score tells something of the answers, so attempts are few, shared and shown. */
  countsAttempts: boolean;
}

const OPEN: Disclosure = { showsDetail: true, roundsFigures: false, countsAttempts: false };
const HIDDEN: Disclosure = { showsDetail: false, roundsFigures: true, countsAttempts: true };

export type Policy = Governance & Disclosure;

export const policyOf = ({ ownerId, hidden }: Pick<Benchmark, "ownerId" | "hidden">): Policy => ({
  ...(ownerId ? OF_AN_ACCOUNT : OF_THE_SITE),
  ...(hidden ? HIDDEN : OPEN),
});

/** Selects the benchmarks that are no contests. */
export const SHARED_BY_COLLEAGUES = { ownerId: { not: null } };

// There is one kind of benchmark. Its policy says how it is governed, and nothing else asks who
// owns it in order to decide how it behaves.
import type { Benchmark } from "../store/generated/client";

export interface Policy {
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

const OF_THE_SITE: Policy = {
  isContest: true,
  independent: "accounts",
  reviewersMustAgree: true,
  amendedBy: "maintainer",
  checksSchema: true,
  scoresDrafts: false,
  editsDocuments: false,
};

const OF_AN_ACCOUNT: Policy = {
  isContest: false,
  independent: "makers",
  reviewersMustAgree: false,
  amendedBy: "reviewer",
  checksSchema: false,
  scoresDrafts: true,
  editsDocuments: true,
};

export const policyOf = ({ ownerId }: Pick<Benchmark, "ownerId">): Policy =>
  ownerId ? OF_AN_ACCOUNT : OF_THE_SITE;

/** Selects the benchmarks that are no contests. */
export const SHARED_BY_COLLEAGUES = { ownerId: { not: null } };

// What is asked of a person about the ground truth, as it is stored.
import type { Counts } from "../scoring";
import type { Dispute } from "./dispute";
import type { PagePlace } from "./places";

export type QuestionSource = "agreement" | "draft" | "sample";

export interface Question {
  dispute: Dispute;
  source: QuestionSource;
  /** The weightiest are asked first. */
  weight: number;
  /** Its place among its document's stakes, where open questions are scored. */
  stake?: number;
  /** Shared by the questions that one answer can settle. */
  likeness?: string;
}

export type Cells = Counts["cells"];

/** What answers do to the counts. */
export interface Move {
  /** By run, the change in its correct cells. */
  correct: number[];
  expected: number;
}

/** A way in which a question could end. */
export interface Outcome extends Move {
  /** The runs that are then right. */
  backers: number[];
  /** How likely the systems' votes make it, against the question's other outcomes. */
  odds: number;
}

/** Questions by which each run stands to gain or lose the same. */
export interface Stake {
  count: number;
  outcomes: Outcome[];
}

/** How far a document's open questions could move each run's value F1 on it. */
export interface Reach {
  /** At worst and at best. */
  down: number[];
  up: number[];
  /** The most that the first run could gain on the second. */
  swing: number[][];
}

/** All that a ranking needs to know of a document's questions. Its lists go by run. */
export interface QuestionSummary extends Reach {
  runs: string[];
  /** Null for a run that gave no answer. */
  counts: (Cells | null)[];
  /** Every open question is in one, even if there are too many to list. */
  stakes: Stake[];
  /** The likenesses that its questions may share with those of other documents. */
  habits: string[];
  /** How many are listed, and how many agreed values were drawn for checking beside them. */
  listed: number;
  samples: number;
  /** That of its weightiest question. */
  weight: number;
  scores: number[];
}

export interface FlagDetail {
  dispute: Dispute;
  report?: { by: string; note: string };
  /** Of a report: where the reported value was cited. */
  surroundings?: { places: PagePlace[] };
}

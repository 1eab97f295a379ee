// What is asked of a person about the ground truth, as it is stored.
import type { Dispute } from "./dispute";
import type { Surroundings } from "./surroundings";

export type QuestionSource = "agreement" | "draft" | "sample";

export interface Question {
  dispute: Dispute;
  source: QuestionSource;
  /** The weightiest are asked first. */
  weight: number;
  /** For each run that was compared, the candidate that it gives. -1 if it has no say. */
  camps: number[];
}

/** Questions on which the runs take the same sides. */
export interface QuestionGroup {
  camps: number[];
  count: number;
  /** That of its weightiest. */
  weight: number;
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
  /** Every open question is in one, even if there are too many to list. */
  groups: QuestionGroup[];
  /** How many are listed, and how many agreed values were drawn for checking beside them. */
  listed: number;
  samples: number;
  scores: number[];
}

export interface FlagDetail {
  dispute: Dispute;
  report?: { by: string; note: string };
  /** Of a report: where the reported value was cited. */
  surroundings?: Surroundings;
}

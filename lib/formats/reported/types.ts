import type { RankBy } from "../../scoring";

export const REPORTED_FIGURES = [
  "valueF1",
  "perfectRate",
  "perfectRecords",
  "precision",
  "recall",
  "wordF1",
  "pageF1",
  "validRate",
  "passRate",
  "costPerPage",
  "latencySeconds",
  "documents",
  "confidenceCoverage",
  "augrc",
  // What these two add to the cost of a page.
  "groundingCostPerPage",
  "confidenceCostPerPage",
] as const;

/**
 * Figures as their authors published them: scores as fractions, dollars a page, seconds a document.
 */
export type ReportedFigures = Partial<Record<(typeof REPORTED_FIGURES)[number], number | null>>;

/** By tag, with the whole benchmark under "". */
export type ReportedSlices = Record<string, ReportedFigures | undefined>;

/** One run's published scores, in the order of its table's documents. */
export interface ReportedRun {
  valueF1: number[];
  /** How many of each document's records are wholly right. */
  perfectRecords?: number[];
}

export interface ReportedResult {
  system: string;
  category: string | null;
  /** What stays the same where tables name a system differently. */
  pipeline?: string;
  reasoning?: string;
  /** False where its authors leave it out of their ranking. */
  ranked?: boolean;
  /** It was tuned on the documents that it is scored on. */
  tuned?: boolean;
  /** A few words that stand beside its name. */
  note?: string;
  /** The folders of its published outputs. Several are repeats. */
  outputs?: string[];
  slices: ReportedSlices;
  /** The same without the time limit. */
  untimed?: ReportedSlices;
  /** Its scores by document, where they are published. Several runs are repeats. */
  runs?: ReportedRun[];
}

export interface ReportedDocument {
  name: string;
  title?: string;
  pages?: number;
  /** How many its ground truth has. */
  records?: number;
  tags: string[];
}

/** Rules that are its authors' own, and that no run here is scored by. */
export interface OwnRules {
  /** What they rank by. */
  figure: RankBy | "passRate";
  /** What their figures measure, in a sentence. */
  measure: string;
}

export interface TableFacts {
  /** Who published it, and where. */
  source: string;
  /** The day or the month, where its source says. */
  published?: string;
  /** The day on which it was read from its source. */
  checked?: string;
  rules?: OwnRules;
  notes?: string[];
  documents?: ReportedDocument[];
}

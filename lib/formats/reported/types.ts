/**
 * Figures as their authors published them: scores as fractions, dollars a page, seconds a document.
 */
export type ReportedFigures = Partial<
  Record<
    | "valueF1"
    | "perfectRate"
    | "precision"
    | "recall"
    | "wordF1"
    | "pageF1"
    | "validRate"
    | "passRate"
    | "costPerPage"
    | "latencySeconds"
    | "documents"
    | "confidenceCoverage"
    | "augrc"
    // What these two add to the cost of a page.
    | "groundingCostPerPage"
    | "confidenceCostPerPage",
    number | null
  >
>;

/** By tag, with the whole benchmark under "". */
export type ReportedSlices = Record<string, ReportedFigures | undefined>;

export interface ReportedResult {
  system: string;
  category: string | null;
  /** What stays the same where tables name a system differently. */
  pipeline?: string;
  reasoning?: string;
  /** False where its authors leave it out of their ranking. */
  ranked?: boolean;
  slices: ReportedSlices;
  /** The same without the time limit. */
  untimed?: ReportedSlices;
}

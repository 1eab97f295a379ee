// What is stored of a cited ranking. It names its own fields, so that a change to the boards cannot
// change it unnoticed.
import type { ReportedFigures } from "../formats/reported/types";
import type { Summary } from "../scoring";
import type { Range } from "../stats/sample";

export interface FrozenEntry extends Omit<Summary, "documents" | "attempted"> {
  id: string;
  submissionId: string | null;
  system: string;
  systemSlug: string;
  label: string;
  commit: string;
  organisation: string;
  organisationVerified: boolean;
  category: string;
  kind: string;
  reasoning: string;
  standing: string;
  source: string | null;
  reported: ReportedFigures | null;
  rank: number | null;
  publishedRank: number | null;
  rankRange: Range | null;
  interval: Range | null;
  documents: number | null;
  attempted: number | null;
  costSpread: boolean;
  costReported: boolean;
  sawAnswers: boolean;
  attempts: number | null;
  submittedAt: string | null;
  /** Only where its figures are the mean of so many runs. */
  repeats?: number | null;
}

export interface FrozenScoring {
  id: string;
  totalCost: number | null;
  pagePrice: number | null;
}

export interface FrozenRow {
  entry: FrozenEntry;
  /** Its score in each of the ranking's `groups`. */
  groups: ({ score: number; attempted: number | null } | null)[];
  onChart: boolean;
  onFrontier: boolean;
  /**
   * What its figures were worked out from. A scoring never changes, and lasts as long as its run. A
   * mean lists all its runs, which last as long as each other. Null for reported figures, and where
   * the answers were hidden.
   */
  scoring: (FrozenScoring & { repeats?: FrozenScoring[] }) | null;
}

/** All that is left of a run once it is withdrawn. */
export interface FrozenPlace {
  rank: number | null;
  score: number;
  /** False if the table leaves it out, and only the chart's frontier needs it. */
  listed: boolean;
  /** Only for reported figures. A run's row is stored with the run. */
  row?: FrozenRow;
}

export interface FrozenRanking {
  benchmarkName: string;
  /** The answers were hidden, so its figures are already rounded. */
  hidden: boolean;
  /** Null if nothing in it was scored here. */
  version: {
    id: string;
    number: number;
    signature: string;
    rulebook: string;
    scorer: string;
    judge: string | null;
    timeLimitSeconds: number | null;
  } | null;
  tags: string[];
  mix: { tag: string; weight: number }[];
  /** The tags and the mix in words. */
  slice: string;
  documents: number;
  untimed: boolean;
  paper: boolean;
  unranked: boolean;
  filter: { q: string; category: string; kind?: string };
  /** How many entries matched, listed or not. */
  total: number;
  figure: "valueF1" | "perfectRate" | "passRate";
  /** The table's columns: the labels of narrower slices, and then the names of metrics. */
  groups: string[];
  metrics: string[];
  chart: { x: string; y: string } | null;
  /** Best first. */
  places: FrozenPlace[];
}

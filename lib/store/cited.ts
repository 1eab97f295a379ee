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
  repeatRange?: Range | null;
  /** Of its evidence figures, those that are zero because it cites nothing. */
  uncited?: ("wordF1" | "pageF1")[];
  openWeights?: boolean | null;
  tuned?: boolean;
  note?: string;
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
  /** Its value for each of the ranking's `confidence` figures. */
  confidence?: ({ value: number; isReported: boolean } | null)[];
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
  score: number | null;
  /** False if the table leaves it out, and only the chart needs it. */
  listed: boolean;
  /** Version 1 of the format also kept entries that the filter left out. */
  filteredOut?: true;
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
  /** Its figures follow their authors' own rules. */
  paper: boolean;
  /** Those rules, in a sentence. */
  measure?: string;
  tableNotes?: string[];
  /** When its figures date from, in a sentence. */
  date?: string;
  unranked: boolean;
  filter: { q: string; category: string; kind?: string; open?: true };
  /** How many entries matched, listed or not. */
  total: number;
  figure: "valueF1" | "perfectRate" | "passRate";
  /** The table's columns: narrower slices, and then the names of figures. */
  groups: { label: string; tag?: string; documents?: number | null }[];
  metrics: string[];
  confidence: string[];
  /** What the table is sorted by, if not by rank. */
  sorting: { by: string; dir: "asc" | "desc" } | null;
  /** How many entries or columns are not in the table, by the reason. */
  leftOut: Partial<
    Record<
      "by authors" | "self-reported" | "no figure" | "outdated" | "unreported" | "groups",
      number
    >
  >;
  chart: { x: string; y: string } | null;
  /** In the table's order. */
  places: FrozenPlace[];
}

/** Version 1 named a group by its label alone, and was always in the order of the ranking. */
export function upgradeRanking(stored: Record<string, unknown>) {
  const { groups, places } = stored as { groups: string[]; places: FrozenPlace[] };
  return {
    ...stored,
    groups: groups.map((label) => ({ label })),
    places: places.map((place) => (place.listed ? place : { ...place, filteredOut: true })),
    confidence: [],
    sorting: null,
    leftOut: {},
  };
}

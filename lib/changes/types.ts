// A change is a request. Its kind turns that into a revision, and planning turns the revision into
// a plan, which holds all that applying it writes and all that is shown of it.
import type { WaitingFields } from "../benchmarks/field-sets";
import type { ReportedTable } from "../benchmarks/reported";
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import type { DocumentInfo, VersionInfo } from "../benchmarks/versions";
import type { KindChoice } from "../formats/benchmark/propose/sort-kinds";
import type { TruthPicks } from "../formats/benchmark/types";
import type { SourceFile } from "../formats/disk/files";
import type { Change } from "../gold/changes";
import type { FieldWithRule } from "../gold/rules/matches";
import type { RuledRow } from "../gold/rules/ruled-rows";
import type { JobContext } from "../jobs/handler";
import type { RulebookName } from "../scoring";
import type { RareFigure } from "../scoring/figures";
import type { Benchmark, QuestionList } from "../store/generated/client";
import type { SpooledValue, SpoolTarget } from "../store/spool";
import type { ValueChanges } from "../truth/tasks/values";
import type { FilesReport } from "./files-report";
import type { ImportOptions } from "./import-options";
import type { FlagChanges } from "./tasks/follow-flags";
import type { Revised } from "./tasks/revise-document";

/** What was typed into a document, and the content that it was typed into. */
export interface Correction extends ValueChanges {
  document: string;
  contentKey: string;
}

export interface ImportRequest {
  kind: "import";
  options: Omit<ImportOptions, "slug">;
  /** `hf:` or `github:`, or a number of documents to make up. Without either, it has files. */
  source?: string;
  generate?: number;
  picks?: TruthPicks;
  note?: string;
  table?: ReportedTable;
  screened?: boolean;
  /** The files are an official board's own, fetched from its source. */
  isOfficial?: boolean;
  /** The version whose replacement was agreed to. */
  replaces?: string;
  /** Only an admin's own act names one. The one in a data set's files would be sent its gold. */
  judge?: string;
}

export type ChangeRequest =
  | ImportRequest
  | {
      kind: "documents";
      /** That of the benchmark that the files make. */
      name?: string;
      picks?: TruthPicks;
      /** Leaves out each document whose file is absent or cannot be read. */
      needsFile?: boolean;
      kinds?: KindChoice;
    }
  | { kind: "removal"; documents: string[] }
  /** `to` is the kind of document that they are. */
  | { kind: "sorting"; documents: string[]; to: string }
  /** The table or the JSON Schema of a set of documents, and the key of the schema that was edited. */
  | { kind: "schema"; set: string; from?: string; rows?: RuledRow[]; text?: string }
  | { kind: "rules"; rules: FieldWithRule[] }
  | { kind: "values"; corrections: Correction[] }
  | { kind: "decisions" }
  /** `drafts` asks for missing ground truth to be drafted from now on. */
  | { kind: "comparison"; drafts?: boolean }
  /** Without a table, the one before the present one is put back. */
  | { kind: "table"; table?: ReportedTable }
  | { kind: "listing"; from: string; name: string }
  | { kind: "scoring"; judge?: string | null; note: string };

export type Kind = ChangeRequest["kind"];

export type RequestOf<K extends Kind> = Extract<ChangeRequest, { kind: K }>;

/** What a kind of change starts from. */
export interface Planning {
  /** As it would be made, if it does not exist yet. */
  benchmark: Benchmark;
  isNew: boolean;
  version: VersionInfo | null;
  documents: DocumentInfo[];
  /** The name of whoever asks. */
  by: string;
  /** Someone will see the plan before it is applied. */
  isShown: boolean;
  files(): Promise<SourceFile[]>;
  step: JobContext["step"];
  /** A place for a task's values, which are stored by `store`. Nothing uses them until applied. */
  spool(): SpoolTarget;
  store(spoolPath: string, values: SpooledValue[]): Promise<void>;
  scratch: string;
}

export type Details = Partial<
  Pick<Benchmark, "name" | "description" | "licence" | "citation" | "rankBy" | "visibility"> &
    Pick<Benchmark, "hidden" | "screened" | "drafts" | "needsComparing"> & {
      labels: object;
      waitingFields: WaitingFields[];
    }
>;

/** What a kind of change asks of the newest version. What it leaves out stays as it is. */
export interface Revision {
  note: string;
  /** Documents that come whole. */
  written?: PreparedDocument[];
  removed?: string[];
  /** The removed ones go from every version. */
  erases?: boolean;
  /** By document, the key of its new schema, and its new kind. */
  edits?: Map<string, { schemaKey: string; kind?: string }>;
  /** Some field has a new name. */
  renames?: boolean;
  /** Every value is compared as before, so what checking has shown still holds. */
  scoresAlike?: boolean;
  /** Fields to keep for kinds of document. Those of a kind that then has documents are dropped. */
  waitingFields?: WaitingFields[];
  /** What it does, in place of a count of the documents that it changes. */
  effects?: string[];
  corrections?: Correction[];
  takesDecisions?: boolean;
  comparesAll?: boolean;
  rulebook?: RulebookName;
  judge?: string | null;
  timeLimitSeconds?: number | null;
  /** Its ground truth is again what others' figures were measured on. */
  isOriginal?: boolean;
  /** Its documents are not those that the board's reported figures were measured on. */
  isOtherData?: boolean;
  /** The version of another benchmark that it copies. */
  copies?: VersionInfo;
  details?: Details;
  table?: ReportedTable;
  warnings?: string[];
  files?: FilesReport;
}

/** One thing that a change does, such as "remove 3 documents". A grave one loses something. */
export interface Effect {
  text: string;
  isGrave: boolean;
}

export interface RankedRun extends Record<RareFigure, number | null> {
  system: string;
  rank: number;
  /** The figure that the board ranks by. */
  score: number | null;
  was?: { rank: number; score: number | null };
  /** What open questions could still make of it, if they could change the winner. */
  range?: [low: number, high: number];
}

/** All that is shown of a plan. */
export interface Preview {
  title: string;
  effects: Effect[];
  warnings: string[];
  /** The first of the changes to the ground truth and the schemas. */
  changes: Change[];
  changeCount: number;
  decisions: Revised["taken"];
  decisionCount: number;
  leftOut: Revised["leftOut"];
  ranking?: RankedRun[];
  /** Some cells whose verdict changes. */
  examples: Revised["examples"];
  files?: FilesReport;
  /** `others` are the changes to a row's other figures, in words. */
  table?: { system: string; score: number | null; was?: number | null; others?: string[] }[];
}

export interface PlannedVersion {
  rulebook: RulebookName;
  judge: string | null;
  timeLimitSeconds: number | null;
  signature: string;
  note: string;
  amended: boolean;
  changes: Change[];
  written: PreparedDocument[];
  removed: string[];
  /** Where it only removes documents, what was read for the first context holds for the second. */
  readings?: { from: string; to: string };
  /** Where it scores alike, the questions that were drawn on the first basis hold on the second. */
  draws?: { from: string; to: string };
}

export interface Plan {
  benchmark: Benchmark;
  isNew: boolean;
  /** Stamps of what it was made from. It is applied only while they all hold. */
  basis: {
    benchmark: string;
    runs?: string;
    activity: Map<string, string | undefined>;
    copies?: VersionInfo;
  };
  details: Details;
  version?: PlannedVersion;
  erased: string[];
  /** By document, its new questions, or null for none. */
  lists: Map<string, Pick<QuestionList, "key" | "draftKey" | "summary"> | null>;
  flags: FlagChanges;
  table?: ReportedTable;
  preview: Preview;
}

import type { Json } from "../../json/value";
import type {
  Convention,
  DateOrder,
  GoldDocument,
  RankBy,
  RulebookName,
  Sign,
} from "../../scoring";
import type { SourceFile } from "../disk/files";
import type { HowRead } from "../guess/how-read";
import type { TagLabels } from "../names/tags";

export interface BenchmarkDocument extends GoldDocument {
  id: string;
  tags: string[];
  title?: string;
  /** As the benchmark states them, for a file whose pages cannot be counted. */
  pages?: number;
  /**
   * Where in its file the gold was found, if that wrapped it in something that the schema lacks.
   */
  unwrappedFrom?: string;
  /**
   * How the gold was established: for the whole document under "", and for single cells by path.
   */
  provenance?: Record<string, string>;
}

/** What was decided, and found, in reading one document's ground truth. */
export interface TruthNotes extends HowRead {
  /** The file, and the line, that it came from. */
  where?: string;
  /** What makes the same bytes give another document than they plainly would. */
  changes?: string[];
  /** In a sheet. */
  fieldsWithoutColumn?: string[];
  signs?: Sign[];
  /** How the whole benchmark's fields write dates and decimals. */
  conventions?: Convention[];
  /** Its fit to its schema, if the layout has looked. */
  fit?: TruthFit;
}

export interface TruthFit {
  /** Nothing in it can be scored, and why. */
  misfit?: string;
  misshapen?: string;
  unknownKeys: string[];
  /** Whether it has each of the schema's top-level keys. */
  fields?: Record<string, boolean>;
}

/** How one document's ground truth was read. */
export interface TruthFindings extends HowRead, Omit<TruthFit, "unknownKeys"> {
  id: string;
  hasTruth: boolean;
  fieldsWithoutColumn: string[];
  conventions?: Convention[];
}

export type ReadDocument = BenchmarkDocument & { notes?: Partial<TruthNotes> };

/** Where the user says that a benchmark's ground truth is, and how it writes its dates. */
export interface TruthPicks {
  /** The folder or file that holds it. */
  truthFiles?: string;
  /** Its key or column in each record. */
  truthPath?: string;
  /** The key or column that names each record's document. */
  truthId?: string;
  /** For the fields whose schema does not say. */
  dateOrder?: DateOrder;
}

/** What a layout found among the files. */
export interface Contents {
  entries: BenchmarkEntry[];
  /** The files that became no part of a document. */
  passedOver?: string[];
  /** Other folders and files that could hold ground truth. */
  folders?: string[];
  idKeys?: string[];
  /** What was dropped from names to make them fit, in words. */
  dropped?: string;
}

/**
 * A document that has been found but not yet read, so that a large benchmark is never in memory at
 * once.
 */
export interface BenchmarkEntry {
  id: string;
  /** The document itself: a PDF, an image or any other file. */
  file?: SourceFile;
  /** A text that every extractor is given with the document. It changes no score. */
  instructions?: SourceFile;
  /** The bytes that decide its scores. */
  source(): Buffer[];
  /** A document that has no gold yet has `gold: null`. */
  read(source: Buffer[]): ReadDocument;
  /** Its schema as it is written, where reading the ground truth can add to that. */
  declaredSchema?(): Json;
}

export interface Layout {
  /** As the check names it, where the layout does not say more of each document. */
  name: string;
  /** What the data set says of itself, unless it has a `benchmark.json`. */
  info?: Partial<BenchmarkInfo>;
  /** Its documents' `length:` tags come from their page counts. */
  tagsLength?: boolean;
  rulebook?: RulebookName;
  timeLimitSeconds?: number;
  /** The documents in this layout; none if the files are in another. */
  find(files: SourceFile[], picks: TruthPicks): Contents;
}

/** What `benchmark.json` gives. */
export interface BenchmarkInfo {
  name?: string;
  description?: string;
  licence?: string;
  citation?: string;
  rulebook?: RulebookName;
  labels: TagLabels;
  judge?: string;
  /** A document whose stated latency is over this scores zero. */
  timeLimitSeconds?: number;
  rankBy?: RankBy;
  picks?: TruthPicks;
}

export interface Benchmark extends BenchmarkInfo {
  rulebook: RulebookName;
  tagsLength: boolean;
  /** In id order. */
  entries: BenchmarkEntry[];
  layout: string;
  found: Omit<Contents, "entries">;
}

import type { GoldDocument, RankBy, RulebookName } from "../../scoring";
import type { SourceFile } from "../files";
import type { TagLabels } from "../tags";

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

/**
 * A document that has been found but not yet read, so that a large benchmark is never in memory at
 * once.
 */
export interface BenchmarkEntry {
  id: string;
  /** The document itself: a PDF, an image or any other file. */
  file?: SourceFile;
  /** The bytes that decide its scores. */
  source(): Buffer[];
  /** A document that has no gold yet has `gold: null`. */
  read(source: Buffer[]): BenchmarkDocument;
}

export interface Layout {
  /** Its documents' `length:` tags come from their page counts. */
  tagsLength?: boolean;
  rulebook?: RulebookName;
  timeLimitSeconds?: number;
  /** The documents in this layout; none if the files are in another. */
  find(files: SourceFile[]): BenchmarkEntry[];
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
}

export interface Benchmark extends BenchmarkInfo {
  rulebook: RulebookName;
  tagsLength: boolean;
  /** In id order. */
  entries: BenchmarkEntry[];
}

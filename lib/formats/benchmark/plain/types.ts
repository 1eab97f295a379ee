import type { SourceFile } from "../../disk/files";
import type { Entry } from "../../entries/types";

/** One document's ground truth, wherever it is kept. */
export interface Gold {
  key: string;
  file: SourceFile;
  /** Its file, and its line if it shares the file. */
  where: string;
  source(): Buffer;
  /** What the source holds. */
  entry(source: Buffer): Entry;
}

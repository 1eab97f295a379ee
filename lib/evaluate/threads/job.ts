import type { SourceFile } from "../../formats/files";
import type { RulebookName } from "../../scoring";

export interface ThreadJob {
  benchmarkFiles: SourceFile[];
  files: SourceFile[];
  rulebook: RulebookName;
  answerPath?: string;
  /** Shared by all threads: a flag for each document, set by the first to reach it. */
  taken: Int32Array;
}

export const claimsIn = (taken: Int32Array) => (position: number) =>
  Atomics.exchange(taken, position, 1) === 0;

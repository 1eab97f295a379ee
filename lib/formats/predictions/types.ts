import type { Json } from "../../json/value";
import type { Answer, RulebookName } from "../../scoring";
import type { SourceFile } from "../files";
import type { Broken, BrokenCause, Parsed } from "../json-text";
import type { SharedLines } from "../entries/shared-lines";

export type FailureCause = BrokenCause | "ambiguous" | "provider error" | "resource limit";

export interface Failure {
  status: "failed" | "unparseable";
  cause: FailureCause;
  message: string;
}

export interface Usage {
  costUsd: number | null;
  latencyMs: number | null;
  pages: number | null;
}

/** One document's prediction: an answer, or the reason that there is none. */
export interface Prediction extends Usage {
  id: string;
  file: string;
  answer?: Answer;
  failure?: Failure;
}

export interface Problem {
  file: string;
  message: string;
  /** The fault runs through the whole upload, so it is shown before submitting. */
  warning?: true;
}

/** What a file holds for one document, before the answer is looked for in it. */
export interface Entry {
  /** An id, or the name of a file or folder. */
  name: string;
  file: string;
  line?: number;
  /** Its place in a list, counted from 1. */
  item?: number;
  broken?: Broken;
  value?: Json;
  /**
   * It names its document itself, so `output` and `error` are its own keys and not the answer's.
   */
  isRecord?: boolean;
  /** Only its folder names the document, and the folder may hold other files. */
  isNamedByFolder?: boolean;
  /**
   * It counts only if nothing else is given for its document. Otherwise it is listed, or dropped.
   */
  fallback?: "listed" | "dropped";
  /** Another thread has its value, and sees to its scoring. */
  isElsewhere?: boolean;
}

/** What a response says, in the keys of a record, before any is checked. */
export interface Reading {
  /** The answer, a model's text, or another response. */
  output?: Json;
  citations?: Json;
  confidence?: Json;
  cost_usd?: Json;
  latency_ms?: Json;
  pages?: Json;
  error?: Json;
  /** The model stopped at its limit of tokens. */
  isCutOff?: boolean;
  /** Something to list that does not fail the document. */
  problem?: string;
}

export interface DocumentDirectory {
  ids: string[];
  schemaOf(id: string): Json;
  rulebook?: RulebookName;
}

export interface ReadOptions {
  /** Where the answer lies in each response, such as `result.final`. Else it is searched for. */
  answerPath?: string;
}

export interface FormatContext {
  files: SourceFile[];
  /** The ids that a name fits: one, none, or several if it is ambiguous. */
  matches(name: string): string[];
  /** The id that the nearest of a file's folders fits. */
  folderOwner(file: string): string | undefined;
  schemaOf(id: string): Json;
  /** Parses JSON that starts at a line of a file, lets NaN through, and reports a repeated key. */
  parse(bytes: Uint8Array, file: string, line?: number): Parsed;
  report(problem: Problem): void;
  countProblems(): number;
  sharedLines?: SharedLines;
}

/**
 * Given the upload, a format returns its reader, which in turn returns nothing for a file that is
 * not its own.
 */
export type PredictionFormat = (
  context: FormatContext,
) => (file: SourceFile) => Iterable<Entry> | undefined;

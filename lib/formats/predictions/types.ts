import type { Json } from "../../json/value";
import type { Answer } from "../../scoring";
import type { SourceFile } from "../files";
import type { Broken, BrokenCause, Parsed } from "../json-text";

export type FailureCause = BrokenCause | "provider error" | "resource limit";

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

/**
 * A prediction as a format finds it, in the keys of the JSON Lines format, before any is checked.
 */
export interface RawPrediction {
  /** An id or a file name. */
  name: string;
  file: string;
  line?: number;
  /** Its place in a list, counted from 1. */
  item?: number;
  broken?: Broken;
  /** It counts only if nothing else is given for its document. */
  fallback?: boolean;
  output?: Json;
  citations?: Json;
  cost_usd?: Json;
  latency_ms?: Json;
  pages?: Json;
  error?: Json;
}

export interface FormatContext {
  files: SourceFile[];
  /** The ids that a name fits: one, none, or several if it is ambiguous. */
  matches(name: string): string[];
  schemaOf(id: string): Json;
  /** Parses JSON that starts at a line of a file, and reports a repeated key. */
  parse(bytes: Uint8Array, file: string, line?: number): Parsed;
  report(problem: Problem): void;
}

/**
 * Given the upload, a format returns its reader, which in turn returns nothing for a file that is
 * not its own.
 */
export type PredictionFormat = (
  context: FormatContext,
) => (file: SourceFile) => Iterable<RawPrediction> | undefined;

import type { Json } from "../../json/value";
import type { Answer, RulebookName } from "../../scoring";
import type { BrokenCause } from "../parsing/json-text";
import type { Metered } from "../prices/estimate";

export type FailureCause = BrokenCause | "ambiguous" | "provider error" | "resource limit";

export interface Failure {
  status: "failed" | "unparseable";
  cause: FailureCause;
  message: string;
}

export interface Usage {
  costUsd: number | null;
  /** Nobody stated that cost: it comes from tokens and list prices. */
  costEstimated?: true;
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

/** What a response says, in the keys of a record, before any is checked. */
export interface Reading {
  /** The answer, a model's text, or another response. */
  output?: Json;
  citations?: Json;
  confidence?: Json;
  cost_usd?: Json;
  estimated_cost_usd?: Json;
  metered?: Metered;
  /** It was answered in a batch, which costs less. */
  isBatch?: boolean;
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

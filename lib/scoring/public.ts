// What a program gets from `extractbench-leaderboard/scoring`.
export { explainDocument, type CellSide, type ExplainedCell } from "./explain";
export {
  DOCUMENT_SCORES,
  POOLED_SCORES,
  spreadCost,
  summarize,
  type DocumentResult,
  type DocumentStatus,
  type Summary,
} from "./figures";
export type { Json, JsonObject } from "../json/value";
export { scoreDocument } from "./score-document";
export { SCORER_VERSION, signatureOf } from "./signature";
export * from "./types";

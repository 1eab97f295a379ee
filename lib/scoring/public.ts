// What a program gets from `extractbench-leaderboard/scoring`.
export type { Json, JsonObject } from "../json/value";
export { summarizeConfidence, type ConfidenceFigures } from "./confidence/measure";
export { settleConventions, withConventions, type Convention } from "./conventions/settle";
export { signsIn, type Sign } from "./conventions/signs";
export { explainDocument, type CellSide, type ExplainedCell } from "./explain";
export {
  atPagePrice,
  DOCUMENT_SCORES,
  DOCUMENT_STATUSES,
  MIN_COST_COVERAGE,
  RANK_BY,
  spreadCost,
  summarize,
  withinTimeLimit,
  type DocumentResult,
  type DocumentStatus,
  type RankBy,
  type Summary,
} from "./figures";
export { scoreDocument } from "./score-document";
export { CELL_LAYOUT, SCORER_VERSION, signatureOf } from "./signature";
export * from "./types";

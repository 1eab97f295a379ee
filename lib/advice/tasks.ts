import { unpack, type Packed } from "../leaderboard/confidence/packed";
import { ladderOf, type ReviewUnit, type WeightedDocument } from "./ladder";

export function tryThresholds(input: {
  documents: Packed<WeightedDocument>[];
  unit: ReviewUnit;
  runs: number;
}) {
  return ladderOf(input.documents.map(unpack<WeightedDocument>), input.unit, input.runs);
}

export { combineDocuments, tryCombinations } from "./combinations/tasks";

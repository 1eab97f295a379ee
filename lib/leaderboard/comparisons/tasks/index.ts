import { testEveryPair } from "../../../stats/every-pair";
import type { Stratum } from "../../../stats/sample";

export { weighEvidence } from "../../../evaluate/gate/evidence";
export { countFields, findFieldGaps } from "./field-gaps";
export { findChanges, findFlips } from "./find-changes";
export { findIntervals } from "./intervals";

export const testScores = ({ scores, strata }: { scores: number[][]; strata: Stratum[] }) =>
  testEveryPair(scores, strata);

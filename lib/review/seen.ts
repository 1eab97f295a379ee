import type { FlagDetail } from "../benchmarks/flag-detail";
import { digestOf } from "../formats/benchmark/read";
import type { Candidate } from "../gold/dispute";
import { canonicalJson } from "../json/value";

/**
 * Stands for what a reviewer has before them: the cell, and the candidate if they accept one. A
 * decision brings it back, so that it never lands on something that has changed meanwhile.
 */
export function seenOf({ dispute, surroundings }: FlagDetail, candidate?: Candidate): string {
  const accepted = candidate ? [candidate.value] : [];
  return digestOf([canonicalJson([dispute.gold, surroundings.record ?? null, accepted])]);
}

import { DOCUMENT_STATUSES } from "../../scoring";
import { sum } from "../../stats/sample";
import type { Slice } from "./catalog";
import { repeatsOf } from "./mean";
import type { Scores } from "./runs";

const MISSING = DOCUMENT_STATUSES.indexOf("missing");

/** A mean has attempted the documents that all of its runs have. */
export const hasAttempted = (run: Scores, position: number) =>
  repeatsOf(run).every(({ figures }) => figures.status[position] !== MISSING);

/** A slice held to the documents that all the runs attempted. The domains left share the weight. */
export function attemptedByAll(runs: Scores[], slice: Slice): Slice {
  let end = 0;
  const parts = slice.strata
    .map(({ size, weight }) => {
      end += size;
      const own = slice.positions.slice(end - size, end);
      return { weight, kept: own.filter((at) => runs.every((run) => hasAttempted(run, at))) };
    })
    .filter(({ kept }) => kept.length);
  const total = sum(parts.map(({ weight }) => weight));
  return {
    ...slice,
    positions: parts.flatMap(({ kept }) => kept),
    strata: parts.map(({ kept, weight }) => ({ size: kept.length, weight: weight / total })),
  };
}

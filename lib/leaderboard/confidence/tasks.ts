import {
  binsOf,
  curveOf,
  measurePool,
  MISTAKES_KEPT,
  poolOf,
  type ConfidentDocument,
} from "../../scoring";
import { unpack, type Packed } from "./packed";

/** All that is shown of some documents' scores. A mistake's `document` is its place among them. */
export function poolScores({ documents }: { documents: Packed<ConfidentDocument>[] }) {
  const unpacked = documents.map(unpack<ConfidentDocument>);
  const pool = poolOf(unpacked);
  const mistakes = unpacked.flatMap(({ scores }, document) =>
    (scores?.surest ?? []).map((mistake, place) => ({ ...mistake, document, place })),
  );
  // Among equal scores, every document has its turn before any has a second.
  mistakes.sort((a, b) => b.score - a.score || a.place - b.place);
  return {
    figures: measurePool(pool),
    curve: curveOf(pool),
    bins: binsOf(pool),
    surest: mistakes.slice(0, MISTAKES_KEPT),
  };
}

import { costDoubt, isPartial, type Entry } from "../rankings/entries";
import type { Place } from "./place";

const NEAREST = 3;

const nearest = (entries: Entry[], distanceOf: (entry: Entry) => number) =>
  entries.toSorted((a, b) => distanceOf(a) - distanceOf(b)).slice(0, NEAREST);

/**
 * The systems nearest in score, and those nearest in price by ratio. Each list has the best first.
 */
export function rivalsOf({ entry, rivals, figure }: Place) {
  if (entry[figure] === null) return { inScore: [], inPrice: [] };
  const priced = costDoubt(entry)
    ? []
    : rivals.filter((rival) => !costDoubt(rival) && !isPartial(rival));
  const inOrder = (chosen: Entry[]) => rivals.filter((rival) => chosen.includes(rival));
  return {
    inScore: inOrder(nearest(rivals, (rival) => Math.abs(rival[figure]! - entry[figure]!))),
    inPrice: inOrder(
      nearest(priced, (rival) => Math.abs(Math.log(rival.costPerPage! / entry.costPerPage!))),
    ),
  };
}

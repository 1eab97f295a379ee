import { dollars } from "../display";
import { gapText, monthly, targetText } from "./amounts";
import type { Choice } from "./choice";
import { lowered } from "./near-misses";
import { knownCost } from "./options";

const MAX_NEAR_MISSES = 2;

/** What a slightly lower target would change: the choice, and the cheapest systems that just miss. */
export function lowerTargetsOf({ nearMisses, lower, best, needs, options, unchecked }: Choice) {
  const wanted = needs.target;
  if (wanted === null) return [];
  const isPriced = options.some(({ total }) => total !== null);
  const misses = [...nearMisses]
    .filter(([missed]) => missed.total !== null || !isPriced)
    .sort(([, a], [, b]) => knownCost(a.option) - knownCost(b.option))
    .slice(0, MAX_NEAR_MISSES);
  const told = misses.map(([missed, { target, option }]) => ({
    target,
    text: `${missed.entry.system} misses your target by ${gapText(wanted - missed.accuracy)}, so people check all of it, for ${monthly(missed)}. At a target of ${targetText(target)} it would cost ${dollars(knownCost(option))}.`,
  }));
  if (
    !best &&
    !lower &&
    unchecked &&
    unchecked.accuracy >= 0.5 &&
    !["too few documents", "sample unchecked"].includes(unchecked.plan.outcome)
  ) {
    const target = lowered(unchecked.accuracy);
    const text = `The highest target that your budget can meet with nothing checked is ${targetText(target)}: ${unchecked.entry.system}, for about ${dollars(unchecked.extraction)} a month.`;
    return [{ target, text }, ...told];
  }
  if (!lower || misses.some(([{ entry }]) => entry === lower.option.entry)) return told;
  const { target, option } = lower;
  const what =
    option.entry === best?.entry
      ? `${option.entry.system} would cost`
      : `the choice would be ${option.entry.system}, for`;
  return [
    { target, text: `At a target of ${targetText(target)}, ${what} about ${monthly(option)}.` },
    ...told,
  ];
}

export const nearMissesText = (choice: Choice) => lowerTargetsOf(choice).map(({ text }) => text);

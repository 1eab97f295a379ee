import { UNCHECKED_DRAFT } from "../../benchmarks/unchecked-draft";
import { dollars, percent, plural } from "../../display";
import { monthly, targetText } from "../amounts";
import type { Choice } from "../choice";
import { fitsBudget, knownCost, type Option } from "../options";
import type { Plan } from "../plan";

function standingText(option: Option, { best, alone, needs }: Choice): string {
  if (option.total === null)
    return `Before their prices it would cost ${monthly(option)}. It cannot be recommended until each of its systems has a price.`;
  const cost = `It would cost about ${monthly(option)}`;
  if (!fitsBudget(option, needs.budget)) return `${cost}, which is over your budget.`;
  if (!alone) return `${cost}.`;
  const gap = knownCost(alone) - knownCost(option);
  if (option === best && gap > 0)
    return `${cost}, which is ${dollars(gap)} less than the best system alone.`;
  if (gap < 0) return `${cost}, which is ${dollars(-gap)} more than the best system alone.`;
  return best?.combines
    ? `${cost}.`
    : `${cost}, but no such saving showed on documents that had no part in the choice, so it is not recommended.`;
}

export const heldOutText = ({ valueShare, accuracy }: Plan) =>
  `It leaves ${percent(valueShare)} of values unchecked. Judged on documents that had no part in choosing it, ${percent(accuracy)} of those are right`;

function noneText({ needs: { target }, together: { surest } }: Choice): string {
  const none =
    target === null
      ? "none is right often enough to beat checking everything, at what an error costs you."
      : `none is shown to reach ${targetText(target)} for less than checking everything.`;
  if (!surest) return none;
  const { system, plan } = surest;
  return `${none} The surest is ${system}, where all agree. ${heldOutText(plan)}, though on others that could be as low as ${percent(plan.interval![0])}.`;
}

/** What trying systems together has shown. Nothing where there are none to try. */
export function togetherText(choice: Choice): string | undefined {
  const { state, tried } = choice.together;
  if (state === "unchecked" && choice.estimate?.open === 0)
    return "Every question is answered. Combinations can be judged once those answers are in the ground truth.";
  if (state === "unchecked") return `Combinations are not judged here. ${UNCHECKED_DRAFT}`;
  if (state === "trying")
    return "Pairs and triples of these systems are being tried. The advice may change when that is done.";
  if (state === "failed") return "Combinations of these systems could not be tried.";
  if (!tried) return undefined;
  const option = choice.options.find(({ isHeldOut }) => isHeldOut);
  const all = plural(tried, "combination");
  if (!option) return `Of ${all} tried, ${noneText(choice)}`;
  const which = tried > 1 ? `The best of ${all} is` : "The one combination is";
  return `${which} ${option.entry.system}. ${heldOutText(option.plan)}. ${standingText(option, choice)}`;
}

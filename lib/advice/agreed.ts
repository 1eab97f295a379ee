// A draft takes for right every value on which all systems agree. Only the random sample of those
// values tells how many mistakes the systems share, so advice on a draft rests on it.
import { policyOf } from "../accounts/policy";
import { questionListsOf, SAMPLE_SIZE, sampleResult } from "../benchmarks/open-questions";
import { boundedInterval } from "../stats/bounded";
import { sum } from "../stats/sample";
import type { Benchmark } from "../store/generated/client";
import { atAccuracy, withDoubt, type Estimated } from "./estimated";
import type { Ladder } from "./ladder";
import { wholeAccuracyOf, type Plan } from "./plan";

/** Its accuracy is the share that is really right, of the values that the ground truth calls right. */
export interface Agreed extends Estimated {
  checked: number;
  wrong: number;
  /** How many of the sample are still to be checked. Until none is, nothing may pass. */
  left: number;
}

/** `drawn` is how many of the sample's draws fell on drafted values, and not on people's own. */
function agreedOf(drawn: number, checked: number, wrong: number): Agreed {
  const counts = { checked, wrong, left: Math.max(0, drawn - checked) };
  if (counts.left) return { ...counts, accuracy: 1, range: [1, 1] };
  const rightAt = (errorRate: number) => 1 - (errorRate * drawn) / SAMPLE_SIZE;
  // A sample that shows no mistake does not show that there are none. This is about the median
  // under Jeffreys' prior, which is as likely too high as too low.
  const errorRate = (wrong + 1 / 6) / (checked + 1 / 3);
  const [least, most] = boundedInterval(wrong / checked, checked) ?? [0, 1];
  return { ...counts, accuracy: rightAt(errorRate), range: [rightAt(most), rightAt(least)] };
}

/** Nothing unless some of the ground truth is such values. */
export async function agreedOn(benchmark: Benchmark): Promise<Agreed | undefined> {
  if (!policyOf(benchmark).scoresDrafts || !benchmark.drafts) return undefined;
  const lists = [...(await questionListsOf(benchmark)).values()];
  const drawn = Math.min(SAMPLE_SIZE, sum(lists.map(({ summary }) => summary.samples)));
  if (!drawn) return undefined;
  const { checked, wrong } = await sampleResult(benchmark.id);
  return agreedOf(drawn, checked, wrong);
}

export const withSharedErrors = (ladder: Ladder, agreed: Agreed | undefined) =>
  agreed ? atAccuracy(ladder, wholeAccuracyOf(ladder) * agreed.accuracy) : ladder;

/** The sample says nothing of which documents have no mistake. */
export const withSampleDoubt = (plan: Plan, agreed: Agreed | undefined, valuesPerPage: number) =>
  agreed ? { ...withDoubt(plan, agreed, valuesPerPage), faultlessShare: null } : plan;

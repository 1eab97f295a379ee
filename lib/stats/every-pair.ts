import { Bootstrap, middleOf } from "./bootstrap";
import { pairedTest, SignFlips } from "./paired-test";
import { differences, documentWeights, type Stratum } from "./sample";

/** The first with each later one, then the second with each later one, and so on. */
export const pairsOf = <T>(items: T[]): [T, T][] =>
  items.flatMap((a, at) => items.slice(at + 1).map((b): [T, T] => [a, b]));

/**
 * Each system's interval, and each pair's interval and p. A resample's mean difference is the
 * difference of its means, so the documents are resampled once a system, and not once a pair.
 */
export function testEveryPair(scores: number[][], strata: Stratum[]) {
  const weights = documentWeights(strata);
  const bootstrap = new Bootstrap(strata);
  const flips = new SignFlips();
  const intervalOf = (means: Float64Array) => (weights.length < 2 ? null : middleOf(means));
  const systems = scores.map((values) => ({ values, means: bootstrap.means(values) }));
  const pairs = pairsOf(systems).map(([a, b]) => {
    const gaps = differences(a.values, b.values);
    const weighted = gaps.map((gap, at) => gap * weights[at]! * gaps.length);
    return {
      interval: intervalOf(a.means.map((mean, resample) => mean - b.means[resample]!)),
      p: pairedTest(weighted, flips),
    };
  });
  return { intervals: systems.map(({ means }) => intervalOf(means)), pairs };
}

import { describe, expect, test } from "vitest";
import { seededRandom } from "../random";
import { Bootstrap } from "./bootstrap";
import { boundedDifference, boundedInterval } from "./bounded";
import { paretoFrontier } from "./frontier";
import { approximatePairedTest, normalTails, pairedTest } from "./paired-test";
import { rankRange } from "./ranks";
import { differences, documentWeights, wholeSample } from "./sample";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const draw = (size, make) => Array.from({ length: size }, make);
const everySum = (choices) =>
  choices.reduce(
    (sums, options) => sums.flatMap((sum) => options.map((option) => sum + option)),
    [0],
  );

describe("bootstrap interval", () => {
  test("lies at the quantiles of all possible resamples", () => {
    const values = [0.1, 0.35, 0.4, 0.72, 0.9, 0.97];
    const means = everySum(values.map(() => values)).map((sum) => sum / values.length);
    const [low, high] = Bootstrap.of(6).interval(values);
    expect(means.filter((each) => each <= low).length / means.length).toBeCloseTo(0.025, 1.7);
    expect(means.filter((each) => each >= high).length / means.length).toBeCloseTo(0.025, 1.7);
  });

  test("covers the true mean of skewed scores about 95% of the time", () => {
    const random = seededRandom("coverage");
    const bootstrap = Bootstrap.of(60);
    const covered = draw(600, () => bootstrap.interval(draw(60, () => 1 - random() ** 3))).filter(
      ([low, high]) => low <= 0.75 && 0.75 <= high,
    );
    expect(covered.length / 600).toBeGreaterThan(0.92);
    expect(covered.length / 600).toBeLessThan(0.975);
  });

  test("of a ratio lies at the quantiles of all possible resamples", () => {
    const parts = [1, 30, 2, 0, 7, 11];
    const wholes = [3, 41, 2, 13, 17, 19];
    const [above, below] = [parts, wholes].map((values) => everySum(values.map(() => values)));
    const ratios = above.map((sum, at) => sum / below[at]);
    const [low, high] = Bootstrap.of(6).ratioInterval(parts, wholes);
    expect(ratios.filter((each) => each <= low).length / ratios.length).toBeCloseTo(0.025, 1.7);
    expect(ratios.filter((each) => each >= high).length / ratios.length).toBeCloseTo(0.025, 1.7);
  });

  test("keeps each stratum's weight, and needs two documents", () => {
    const strata = [
      { size: 2, weight: 0.75 },
      { size: 3, weight: 0.25 },
    ];
    expect(new Bootstrap(strata).interval([1, 1, 0, 0, 0])).toEqual([0.75, 0.75]);
    expect(Bootstrap.of(1).interval([0.5])).toBeNull();
  });
});

describe("paired test", () => {
  const enumerate = (values) => {
    const sums = everySum(values.map((value) => [value, -value]));
    return (
      sums.filter((sum) => Math.abs(sum) >= Math.abs(mean(values) * values.length) - 1e-9).length /
      sums.length
    );
  };

  test("equals enumeration on few documents, and nears it on more", () => {
    const random = seededRandom("flips");
    for (const size of [1, 4, 9, 13]) {
      const values = draw(size, () => Math.round(random() * 6 - 2) / 10);
      expect(pairedTest(values)).toBe(enumerate(values));
    }
    const values = draw(18, () => random() - 0.35);
    expect(pairedTest(values)).toBeCloseTo(enumerate(values), 2);
    expect(pairedTest([0, 0, 0])).toBe(1);
  });

  test("gives a gap that no draw could match the least p, as the draws do", () => {
    for (const size of [60, 70]) expect(pairedTest(draw(size, () => 0.1))).toBe(1 / 20_001);
  });

  test("calls equal systems different about 5% of the time", () => {
    const random = seededRandom("size");
    const alarms = draw(400, () =>
      pairedTest(differences(draw(11, random), draw(11, random))),
    ).filter((p) => p <= 0.05);
    expect(alarms.length / 400).toBeGreaterThan(0.02);
    expect(alarms.length / 400).toBeLessThan(0.08);
  });

  test.each([
    [0, 1],
    [1.959964, 0.05],
    [3.290527, 0.001],
    [4.891638, 1e-6],
  ])("the normal tails beyond %d are %d", (z, p) => {
    expect(normalTails(z) / p).toBeCloseTo(1, 3);
  });
});

describe("ranks", () => {
  const rangeAmong = (entry, rivals, weights) =>
    rankRange(
      rivals.map(({ score, values }) => ({
        gap: score - entry.score,
        p: approximatePairedTest(entry.values, values, weights),
      })),
    );

  test("a range holds the true rank at least 95% of the time, and still separates clear gaps", () => {
    const random = seededRandom("ranks");
    const skills = [0.8, 0.61, 0.605, 0.6, 0.6, 0.595, 0.59, 0.3];
    const weights = documentWeights(wholeSample(40));
    const ranges = draw(300, () => {
      const difficulty = draw(40, () => random() * 0.2);
      const entries = skills
        .map((skill) => difficulty.map((each) => skill - each + random() * 0.2))
        .map((values) => ({ values, score: mean(values) }));
      return entries.map((entry) =>
        rangeAmong(
          entry,
          entries.filter((other) => other !== entry),
          weights,
        ),
      );
    });
    expect(
      ranges.filter((each) => each[2][0] <= 3 && 3 <= each[2][1]).length / 300,
    ).toBeGreaterThanOrEqual(0.95);
    expect(ranges.every((each) => each[0][1] === 1 && each[7][0] === 8)).toBe(true);
  });

  test("three documents separate nobody", () => {
    const [good, bad] = [0.9, 0.1].map((score) => ({ score, values: [score, score, score] }));
    expect(rangeAmong(good, [bad], documentWeights(wholeSample(3)))).toEqual([1, 2]);
  });
});

test("the frontier keeps only what nothing beats on both counts", () => {
  const points = [
    [1, 0.5],
    [2, 0.5],
    [2, 0.7],
    [2, 0.6],
    [3, 0.65],
    [9, 0.9],
  ].map(([cost, score]) => ({ cost, score }));
  expect(paretoFrontier(points)).toEqual([points[0], points[2], points[5]]);
});

describe("what a mean tells by itself", () => {
  test("Wilson's interval", () => {
    expect(boundedInterval(81 / 263, 263)).toEqual([
      expect.closeTo(0.2553, 4),
      expect.closeTo(0.3662, 4),
    ]);
    expect(boundedInterval(0, 20)).toEqual([expect.closeTo(0), expect.closeTo(0.1611, 4)]);
  });

  test("Newcombe's interval of a difference", () => {
    expect(boundedDifference(0.9, 0.3, 10).interval).toEqual([
      expect.closeTo(0.1705, 4),
      expect.closeTo(0.809, 4),
    ]);
    expect(boundedDifference(1, 1, 10).p).toBe(1);
  });
});

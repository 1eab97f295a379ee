import { expect, test } from "vitest";
import { simulateRepeats } from "../testing/simulate-repeats";
import { normalTails } from "./paired-test";
import { pOverRuns, runEffect, widen } from "./repeats";
import { normalPoint, studentPoint } from "./student";

test("Student's and the normal's points are those of the tables", () => {
  const table = { 1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262 };
  for (const [freedom, point] of Object.entries(table))
    expect(studentPoint(0.05, Number(freedom))).toBeCloseTo(point, 3);
  for (const z of [0.5, 1.96, 4]) expect(normalPoint(normalTails(z))).toBeCloseTo(z, 2);
});

test("only what moves a whole run is a run-wide effect", () => {
  const effectOf = (...scores) => runEffect(scores, [0.5, 0.5]);
  expect(effectOf([0.2, 0.6], [0.4, 0.8]).variance).toBeCloseTo(0.01, 12);
  expect(effectOf([0.2, 0.8], [0.4, 0.6]).variance).toBe(0);
  const same = [effectOf([0.2, 0.6], [0.2, 0.6])];
  expect(widen([0.1, 0.7], 0.4, same)).toEqual([0.1, 0.7]);
  expect(pOverRuns(0.01, 0.1, same)).toBe(0.01);
});

test("a gap whose interval just reaches zero has a p of 0.05", () => {
  const effects = [{ variance: 1e-4, freedom: 2 }];
  const gap = widen([-0.0196, 0.0196], 0, effects, -1)[1];
  expect(pOverRuns(normalTails(gap / 0.01), gap, effects)).toBeCloseTo(0.05, 3);
});

test.each([2, 3, 5])(
  "the interval of %i runs holds the true score about 95% of the time",
  (runs) => {
    for (const runWide of [0, 0.05]) {
      const shares = simulateRepeats({ runs, runWide, documents: 60, trials: 400, seed: "test" });
      expect(shares.covered).toBeGreaterThan(0.9);
      expect(shares.covered).toBeLessThan(0.99);
      expect(shares.toldApart).toBeLessThan(0.08);
      if (runWide) expect(shares.coveredByDocuments).toBeLessThan(0.89);
    }
  },
);

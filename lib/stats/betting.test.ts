import { expect, test } from "vitest";
import { seededRandom } from "../random";
import { evidenceAbove, lowerBound } from "./betting";

/** Mostly a little above the mean, and now and then far below: the worst kind for a normal interval. */
function readingsAround(mean, count, random) {
  return Array.from({ length: count }, () => ({
    value: mean + (random() < 0.05 ? -0.095 : 0.005),
    floor: mean - 0.095,
    variance: 0.0001,
  }));
}

test("a false claim is ever accepted less than once in twenty, however often it is looked at", () => {
  const random = seededRandom("false claims");
  const trials = Array.from({ length: 1000 }, () => readingsAround(0.5, 300, random));
  const accepted = trials.filter((readings) => evidenceAbove(readings, 0.5) >= 20).length;
  expect(accepted).toBeGreaterThan(0);
  expect(accepted).toBeLessThan(50);
});

test("the bound closes in on the quantity from below", () => {
  const readings = readingsAround(0.5, 2000, seededRandom("bound"));
  const [early, late] = [50, 2000].map((count) => lowerBound(readings.slice(0, count), 20, 0, 1));
  expect(early).toBeLessThan(late);
  expect(late).toBeGreaterThan(0.495);
  expect(late).toBeLessThan(0.5);
});

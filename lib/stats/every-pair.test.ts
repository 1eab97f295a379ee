import { expect, test } from "vitest";
import { seededRandom } from "../random";
import { Bootstrap } from "./bootstrap";
import { pairsOf, testEveryPair } from "./every-pair";
import { differences, wholeSample } from "./sample";

/** The sign-flip test one document at a time, with the same draws. */
function plainTest(gaps) {
  const changed = gaps.filter(Boolean);
  const observed = Math.abs(changed.reduce((a, b) => a + b)) - 1e-12;
  const random = seededRandom("sign flips");
  let extreme = 0;
  for (let trial = 0; trial < 20_000; trial++) {
    let total = 0;
    let signs = 0;
    changed.forEach((gap, at) => {
      if (at % 32 === 0) signs = random() * 2 ** 32;
      total += (signs >>> (at % 32)) & 1 ? gap : -gap;
    });
    if (Math.abs(total) >= observed) extreme++;
  }
  return (extreme + 1) / 20_001;
}

test("pairs that share their draws get what each would get alone", () => {
  const random = seededRandom("pairs");
  // Few distinct scores give ties, and pairs with different numbers of documents that differ.
  const scores = [2, 2, 3, 1000].map((steps) =>
    Array.from({ length: 75 }, () => Math.floor(random() * steps) / (steps - 1)),
  );
  const { pairs, intervals } = testEveryPair(scores, wholeSample(75));
  expect(intervals).toEqual(scores.map((values) => Bootstrap.of(75).interval(values)));
  expect(pairs).toEqual(
    pairsOf(scores).map(([a, b]) => {
      const gaps = differences(a, b);
      const interval = Bootstrap.of(75)
        .interval(gaps)
        .map((end) => expect.closeTo(end, 12));
      return { interval, p: plainTest(gaps) };
    }),
  );
});

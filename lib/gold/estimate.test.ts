import { expect, test } from "vitest";
import { average } from "../stats/sample";
import { check, favours, isWrong, nearTie } from "../testing/checking";
import { drawQuestion, readingsOf } from "./draws";
import { estimateOf } from "./estimate";
import { outlookOf } from "./outlook";

const SINGLY = { settlesAlike: "never" };

const benchmarks = Array.from({ length: 6 }, (_, at) => nearTie(`test ${at}`, 0.02));

test("a draw's reading is on average the real gap, though the draft has it backwards", () => {
  const { documents, contestants, byStake, real } = benchmarks.find(
    (each) => each.real.get("First") > each.real.get("Second"),
  );
  const outlook = outlookOf(documents, contestants);
  const estimate = estimateOf(outlook, []);
  const steps = 400;
  const readings = Array.from({ length: steps }, (_, step) => {
    const { document, stake, draw } = drawQuestion(outlook, estimate, () => (step + 0.5) / steps);
    const asked = byStake.get(`${stake} ${document}`);
    const draws = asked.map(({ right }) => ({ ...draw, outcome: right }));
    return average(readingsOf(draws, "First", "Second").map(({ value }) => value));
  });
  const gap = real.get("First") - real.get("Second");
  expect(estimate.scores.get("First")).toBeLessThan(estimate.scores.get("Second"));
  expect(Math.abs(average(readings) - gap)).toBeLessThan(0.002);
});

test("someone who stops when told is not misled, and answers only a part", () => {
  const results = benchmarks.map((benchmark, at) => check(benchmark, `seed ${at}`, SINGLY));
  expect(results.filter(({ estimate }) => estimate.verdict === "open")).toEqual([]);
  expect(results.filter((each, at) => isWrong(benchmarks[at], each))).toEqual([]);
  const shares = results.map(({ decisions }, at) => decisions / benchmarks[at].questions.length);
  expect(average(shares)).toBeLessThan(0.6);

  const missed = results.flatMap(({ estimate }, at) =>
    [...benchmarks[at].real].filter(([id, score]) => {
      const [low, high] = estimate.ranges.get(id);
      return score < low - 1e-9 || score > high + 1e-9;
    }),
  );
  expect(missed.length).toBeLessThanOrEqual(1);
});

test("skipping one system's good answers and picking out another's names no wrong winner", () => {
  const partial = { ...SINGLY, skips: favours("First"), prefers: favours("Second") };
  for (const benchmark of benchmarks.slice(0, 2))
    expect(isWrong(benchmark, check(benchmark, "partial", partial))).toBe(false);
});

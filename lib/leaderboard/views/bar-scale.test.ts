import { expect, test } from "vitest";
import { publicBoard } from "../../benchmarks/published/boards";
import { alongBar, barScaleOf, barScaleText } from "./bar-scale";

const scaleOf = (...scores) => barScaleOf(scores.map((score) => ({ score })));

test("ExtractBench's twenty leaders spread over half a bar, and every bar keeps its order", () => {
  const scores = publicBoard("llamaindex").reported.results.map(({ slices }) => slices[""].valueF1);
  const scale = scaleOf(...scores);
  const lengths = [...new Set(scores)].sort((a, b) => b - a).map((each) => alongBar(scale, each));
  expect(lengths[0] - lengths[19]).toBeGreaterThan(0.5);
  expect(lengths.every((each, at) => each > 0 && each < (lengths[at - 1] ?? 1.001))).toBe(true);
});

test("a scale holds its intervals, and says when it is not the plain one", () => {
  const rows = [{ score: 0.9, interval: [0.7, 0.97] }, { score: 0.8 }, { score: null }];
  expect(barScaleOf(rows)).toEqual({ from: 80, to: 100 });
  expect(barScaleText(scaleOf(0.57, 0.55))).toContain("0–52% up to the notch, then 52–57%");
  expect(barScaleText(scaleOf(0.07, 0.02))).toContain("a full one is 7%");
  for (const plain of [[], [0.9], [0, 0], [0.99, 0.3]])
    expect(barScaleText(scaleOf(...plain))).toBe("");
});

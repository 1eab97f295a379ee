import { expect, test } from "vitest";
import { summarize } from "../scoring";
import { roundSummary } from "./hidden-answers";

test("no figure is given that one document's answer could turn into a cell's verdict", () => {
  const exact = { valueF1: 0.00412, criticalF1: 0.01, perfectRate: 0.01, costPerCorrect: 0.5 };
  expect(roundSummary({ ...summarize([]), ...exact })).toMatchObject({
    valueF1: 0.004,
    criticalF1: null,
    perfectRate: null,
    costPerCorrect: null,
  });
});

import { expect, it } from "vitest";
import { bestWithin } from "./advice";

const entry = (system, valueF1, costPerPage, more = {}) => ({
  system,
  valueF1,
  costPerPage,
  billPerPage: costPerPage,
  costCoverage: 1,
  documents: 20,
  attempted: 20,
  ...more,
});
const advise = (...entries) => bestWithin(entries, { budget: 20_000, volume: 10_000 });

it.each([0.9, 0.9004])("picks the cheaper of two systems shown as 90.0%% (%f)", (score) => {
  const advice = advise(
    entry("Dear", score, 1),
    entry("Cheap", 0.9, 0.01),
    entry("Weak", 0.5, 1e-3),
  );
  expect(advice.best).toMatchObject({ entry: { system: "Cheap" }, bill: 100 });
  expect(advice.tiedWith).toMatchObject({ entry: { system: "Dear" }, bill: 10_000 });
});

it("pays for a lead that the board shows, if the budget allows", () => {
  const advice = advise(entry("Over", 0.99, 3), entry("Dear", 0.901, 1), entry("Cheap", 0.9, 0.01));
  expect(advice).toMatchObject({ best: { entry: { system: "Dear" } }, tiedWith: undefined });
});

it("never recommends a run that skipped documents, nor quotes its price", () => {
  const partial = entry("Partial", 0.95, 0.001, { attempted: 19 });
  expect(advise(partial, entry("Whole", 0.8, 0.01))).toMatchObject({
    best: { entry: { system: "Whole" } },
    cheapest: 100,
    skipped: 1,
    unpriced: 0,
  });
  expect(advise(partial)).toMatchObject({ best: undefined, cheapest: null });
});

it("prices a reported result by its mean cost", () => {
  const reported = { documents: null, attempted: null, billPerPage: null, costCoverage: null };
  expect(advise(entry("Reported", 0.9, 0.02, reported)).best.bill).toBe(200);
});

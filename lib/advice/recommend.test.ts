import { expect, it } from "vitest";
import { needsOf } from "./needs";
import { choiceQuerySchema } from "./query";
import { optionOf, planFromAccuracy } from "./options";
import { byCost, recommend } from "./recommend";

const WORKLOAD = { valuesPerPage: 10, documentsPerPage: 0.5 };
const entryOf = (system, valueF1, costPerPage) => ({
  system,
  valueF1,
  costPerPage,
  billPerPage: null,
  costCoverage: null,
  documents: null,
});

const needsFor = (asked) => needsOf(choiceQuerySchema.parse(asked), WORKLOAD);

function advise(entries, asked = {}, canBeTold = () => true) {
  const query = needsFor(asked);
  const options = entries.map((entry) =>
    optionOf(entry, planFromAccuracy(entry, WORKLOAD, query), "overall accuracy", query),
  );
  return recommend(options.sort(byCost), query.budget, canBeTold);
}

const ENTRIES = [
  entryOf("Dear", 0.97, 0.1),
  entryOf("Fair", 0.96, 0.02),
  entryOf("Weak", 0.8, 0.001),
  entryOf("Unpriced", 0.99, null),
];

it("recommends the lowest total, and never a system without a price over one with", () => {
  expect(advise(ENTRIES).best).toMatchObject({ entry: { system: "Fair" }, total: 200 });
  expect(advise(ENTRIES, { target: "96.5" }).best).toMatchObject({
    entry: { system: "Dear" },
    total: 1000,
  });
  expect(advise(ENTRIES, { review: "document", documentCost: 0.01 }).best).toMatchObject({
    extraction: 10,
    review: 50,
  });
});

it("counts the price when nothing can pass, and pays for accuracy only what it saves", () => {
  const entries = [...ENTRIES, entryOf("Tied", 0.9699, 0.05)];
  const chosen = (...more) => advise([...entries, ...more], { target: 0.995 }).best.entry.system;
  // Checking costs $5,000, so a point of accuracy is worth $50.
  expect(chosen()).toBe("Fair");
  expect(chosen(entryOf("Better", 0.98, 0.029))).toBe("Better");
  expect(chosen(entryOf("Better", 0.98, 0.031))).toBe("Fair");
  const alike = (a, b) => Math.abs(a.valueF1 - b.valueF1) > 0.05;
  const withBetter = [...entries, entryOf("Better", 0.98, 0.029)];
  expect(advise(withBetter, { target: 0.995 }, alike).best.entry.system).toBe("Fair");
  expect(advise(entries, { valueCost: 0, budget: 1000 }).mostAccurate.entry.system).toBe("Tied");
  expect(advise(entries, { budget: 100 })).toMatchObject({
    best: undefined,
    cheapest: { total: 200 },
  });
});

it("names a cheaper system that cannot be told from the most accurate", () => {
  expect(advise(ENTRIES).alike).toBeUndefined();
  expect(advise(ENTRIES, {}, (a, b) => b.valueF1 - a.valueF1 > 0.02).alike.entry.system).toBe(
    "Fair",
  );
});

it("adds a reported price for confidence only where a threshold uses it", () => {
  const entry = { ...ENTRIES[1], costReported: true, reported: { confidenceCostPerPage: 0.01 } };
  const totalOf = (outcome) =>
    optionOf(entry, { outcome, reviewed: 0, passed: 0 }, "documents", needsFor({})).total;
  expect([totalOf("threshold"), totalOf("everything")]).toEqual([300, 200]);
});

it("with a cost for errors needs no target, and pays for accuracy what it saves", () => {
  // A point of accuracy is 1,000 errors a month, and Dear charges $800 for its one more.
  expect(advise(ENTRIES, { errorCost: 0.7 }).best).toMatchObject({
    entry: { system: "Fair" },
    mistakes: 4000,
    total: 3000,
  });
  expect(advise(ENTRIES, { errorCost: 0.9 }).best.entry.system).toBe("Dear");
  expect(advise(ENTRIES, { errorCost: 0.001 }).best.entry.system).toBe("Weak");
  expect(advise(ENTRIES, { errorCost: 0.001, target: 95 }).best.entry.system).toBe("Fair");
  expect(advise(ENTRIES, { errorCost: 50 }).best).toMatchObject({
    plan: { outcome: "checking pays" },
    review: 5000,
    total: expect.closeTo(5400, 6),
  });
  // A budget is for what is paid out.
  expect(advise(ENTRIES, { errorCost: 50, budget: 500 }).best.total).toBe(200_200);
});

it("works out the cost by hand, and takes a check to be half of it", () => {
  expect(needsFor({ documentsPerMonth: 1000, minutes: 6, wage: 20 })).toMatchObject({
    volume: 2000,
    byHand: 2000,
    valueCost: 0.05,
    documentCost: 1,
    target: 0.95,
  });
  expect(needsFor({ minutes: 6, wage: 20, valueCost: 0.3 }).valueCost).toBe(0.3);
  expect(needsFor({ minutes: 6 })).toMatchObject({ byHand: null, documentCost: 2 });
});

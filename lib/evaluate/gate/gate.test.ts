import { expect, test } from "vitest";
import { findDrops } from "../../stats/drops";
import { compareAnswers } from "./answer-cells";
import { weighEvidence } from "./evidence";
import { failureRate } from "../../testing/simulate-gate";
import { addDocument, emptyTally } from "./tally";
import { verdictOf } from "./verdict";

const WIDE = { documents: 8, fields: 200, errorRate: 0.02 };

test.each([
  ["the same error rate", {}],
  ["uneven errors", { isUneven: true }],
  ["fewer errors", { newErrorRate: 0.01 }],
])("a run with %s seldom fails", (_, change) => {
  expect(failureRate({ ...WIDE, ...change }, 40)).toBeLessThanOrEqual(0.05);
});

test.each([
  ["every document", { documents: 8 }],
  ["four documents", { documents: 4 }],
  ["one document's list", { documents: 1, rows: 12 }],
])("a run that wipes a field of %s fails", (_, harm) => {
  expect(failureRate({ ...WIDE, harm }, 20)).toBeGreaterThanOrEqual(0.95);
});

test("only fields that could give as small a p count against a field", () => {
  const fell = Array(8).fill(1);
  const slips = Array(300).fill([1]);
  const restless = Array(300).fill([1, -1, 1, -1, 1, -1, 1, -1]);
  expect(findDrops([fell, ...slips], 0.01).indexOf(true)).toBe(0);
  expect(findDrops([fell, ...restless], 0.01)).not.toContain(true);
});

/** An answer with so many of each field's ten values right. */
function answer(right, status = "scored") {
  const fields = Object.entries(right).map(([field, correct]) => [
    field,
    { correct, expected: 10, predicted: 10, values: 10, rightValues: correct },
  ]);
  const valueF1 = fields.reduce((sum, [, { correct }]) => sum + correct, 0) / (10 * fields.length);
  return { status, valueF1, faults: [], fields: new Map(fields) };
}

const GOOD = { a: 10, "rows[].b": 10, "rows[].c": 10 };
const none = (status) => answer({ a: 0, "rows[].b": 0, "rows[].c": 0 }, status);

/** Ten documents, of which the first few get these answers in the new run. */
function gate(changed, maxDrop) {
  const tally = emptyTally();
  for (let at = 0; at < 10; at++)
    addDocument(tally, compareAnswers(answer(GOOD), changed[at] ?? answer(GOOD)));
  return verdictOf(weighEvidence(tally), maxDrop);
}

test("one slip or one failed call is chance; a missing document or three failures are not", () => {
  expect(gate([]).finding).toBe("No regression was found. Accuracy stays at 100.0%.");
  expect(gate([answer({ ...GOOD, a: 5 })]).regressed).toBe(false);
  expect(gate([none("failed")]).regressed).toBe(false);
  expect(gate([none("failed"), none("late"), none("scored")]).regressed).toBe(true);
  expect(gate([none("missing")]).finding).toBe(
    "The run has regressed. Accuracy fell by 10.0 points to 90.0%. It leaves out 1 document that the baseline answered.",
  );
});

test("a drop past the limit that could be chance is not called no regression", () => {
  expect(gate([none("failed")]).finding).toMatch(/^No regression is proven\. .*could be chance/);
});

test("leaving a document out fixes none of its invented values", () => {
  const invented = { verdict: "invented", field: "a", anchor: "a" };
  const fixedBy = (after) => {
    const tally = emptyTally();
    addDocument(tally, compareAnswers({ ...answer(GOOD), faults: [invented] }, after));
    return verdictOf(weighEvidence(tally)).fixed;
  };
  expect([fixedBy(answer(GOOD)), fixedBy(none("missing"))]).toEqual([1, 0]);
});

test("a column that was mostly wrong may lose the rest by chance, if misses come and go", () => {
  const fallOf = (other) => {
    const tally = emptyTally();
    addDocument(tally, compareAnswers(answer({ hard: 3, other: 2 }), answer({ hard: 0, other })));
    return weighEvidence(tally).fields[0].fall;
  };
  expect([fallOf(2), fallOf(10)]).toEqual(["wiped", null]);
});

test("a drop must be more than the limit", () => {
  const worse = Array(10).fill(answer({ ...GOOD, a: 9 }));
  expect(gate(worse, 9.9).fields).toMatchObject([{ field: "a", fall: "dropped", regressed: true }]);
  expect(gate(worse, 10).regressed).toBe(false);
});

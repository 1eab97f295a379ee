import { expect, it } from "vitest";
import { seededRandom } from "../random";
import { atAccuracy, shiftedAccuracyOf } from "./estimated";
import { ladderOf } from "./ladder";
import { errorsOf, heldOutPlan, planFor, wholeAccuracyOf } from "./plan";

function documentOf(correct, faulty, { omitted = 0, weight = 1, hasScores = true } = {}) {
  const cells = correct.length + faulty.length;
  return {
    status: "scored",
    weight,
    cells: { correct: correct.length, predicted: cells, expected: cells + omitted },
    returned: { cells, correct: correct.length, scored: hasScores ? cells : 0, blanks: 0, omitted },
    scores: hasScores
      ? { correct: Float64Array.from(correct).sort(), faulty: Float64Array.from(faulty).sort() }
      : undefined,
  };
}
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const AIM = { unit: "value", reviewCost: 1, correctionCost: 1, errorCost: 0, budget: Infinity };
const candidateOf = (documents, unit = "value") => ({
  ladder: ladderOf(documents, unit),
  price: 0,
});
const plan = (documents, target, unit = "value", costs = {}) =>
  planFor(candidateOf(documents, unit), { ...AIM, target, unit, ...costs });
const sure = (count) => times(count, () => 0.9);
/** Every other document has two wrong values, with low scores. */
const halfFaulty = (count, more) =>
  times(count, (at) => documentOf(sure(at % 2 ? 18 : 20), at % 2 ? [0.2, 0.3] : [], more));

it("finds the threshold, and the shares of values and of documents that pass", () => {
  expect(plan(halfFaulty(200), 0.99)).toMatchObject({
    outcome: "threshold",
    threshold: 0.9,
    valueShare: 0.95,
    documentShare: 0.5,
    faultlessShare: 1,
    accuracy: 1,
    reviewed: 200,
  });
  expect(plan(halfFaulty(200), 0.99, "document")).toMatchObject({ valueShare: 0.5, reviewed: 100 });
});

it("counts an omitted value against what passes, and against its document", () => {
  const documents = halfFaulty(200, { omitted: 1 });
  expect(plan(documents, 0.99)).toMatchObject({ outcome: "cannot be met", reviewed: 4200 });
  expect(plan(documents, 0.94)).toMatchObject({
    accuracy: expect.closeTo(0.95, 9),
    faultlessShare: 0,
  });
});

it("passes everything or nothing without scores", () => {
  const documents = halfFaulty(200, { hasScores: false });
  expect(plan(documents, 0.95)).toMatchObject({
    outcome: "everything",
    valueShare: 1,
    reviewed: 0,
  });
  expect(plan(documents, 0.96)).toMatchObject({ outcome: "cannot be met", valueShare: 0 });
});

it("says when the documents are too few to tell", () => {
  expect(plan(halfFaulty(9), 0.9).outcome).toBe("too few documents");
  expect(plan(halfFaulty(12), 0.999).outcome).toBe("too few documents");
});

it("sends a document with no answer to review", () => {
  const failed = { ...documentOf([], [], { omitted: 20 }), status: "failed" };
  const documents = [...times(19, () => documentOf(sure(20), [])), failed];
  expect(plan(documents, 0.99)).toMatchObject({ accuracy: 1, documentShare: 0.95, reviewed: 20 });
});

it("judges each fold under a threshold that it had no part in", () => {
  // Only the first fold has faults at 0.5. The others let them through, and it shows.
  const documents = times(200, (at) =>
    at % 5 ? documentOf([...sure(18), 0.5], [0.1]) : documentOf(sure(16), [0.5, 0.5, 0.5, 0.5]),
  );
  expect(plan(documents, 0.965)).toMatchObject({ outcome: "too few documents" });
  expect(plan(documents, 0.955)).toMatchObject({
    threshold: 0.9,
    accuracy: expect.closeTo(3520 / 3680, 9),
  });
});

it("with a cost for errors, checks nothing, the doubtful values or everything, as pays", () => {
  // One value in 20 is doubtful and wrong, and one in 21 is left out.
  const documents = halfFaulty(200, { omitted: 1 });
  const at = (errorCost, more) => plan(documents, null, "value", { errorCost, ...more });
  expect(at(1.9)).toMatchObject({ outcome: "everything", corrected: 0 });
  expect(errorsOf(at(1.9))).toBeCloseTo(400, 6);
  expect(at(2.1)).toMatchObject({ outcome: "threshold", reviewed: 200, corrected: 200 });
  expect(at(20.9).outcome).toBe("threshold");
  expect(at(21.1)).toMatchObject({ outcome: "checking pays", reviewed: 4200, corrected: 400 });
  expect(at(1000, { budget: 300 }).outcome).toBe("threshold");
  expect(at(0.1, { target: 0.94 }).outcome).toBe("threshold");
});

it("does not flatter the best of many that are all alike", () => {
  const random = seededRandom("alike");
  const aim = { ...AIM, target: null, errorCost: 5 };
  const draw = () => {
    const wrong = times(20, () => random() < 0.1).filter(Boolean).length;
    return documentOf(sure(20 - wrong), sure(wrong), { hasScores: false });
  };
  const found = times(40, () =>
    heldOutPlan(
      times(30, () => candidateOf(times(20, draw))),
      aim,
    ),
  );
  const mean = (figureOf) => found.reduce((sum, each) => sum + figureOf(each), 0) / found.length;
  expect(mean(({ candidate }) => wholeAccuracyOf(candidate.ladder))).toBeGreaterThan(0.925);
  expect(Math.abs(mean(({ plan }) => plan.accuracy) - 0.9)).toBeLessThan(0.007);
});

it("brings a draft's counts to an estimate, and lets no score catch the errors that it missed", () => {
  const { ladder } = candidateOf(halfFaulty(200));
  const at = (accuracy) => atAccuracy(ladder, accuracy);
  expect([0.9, 0.98].map((each) => wholeAccuracyOf(at(each)))).toEqual([
    expect.closeTo(0.9, 9),
    expect.closeTo(0.98, 9),
  ]);
  const outcomeAt = (accuracy) =>
    planFor({ ladder: at(accuracy), price: 0 }, { ...AIM, target: 0.97 }).outcome;
  expect([0.9, 0.95, 0.98].map(outcomeAt)).toEqual(["cannot be met", "threshold", "everything"]);
});

/** Documents differ in length and in difficulty, which their scores only partly show. */
function drawDocument(random) {
  const difficulty = 0.05 + 0.6 * random() ** 2;
  const scores = times(5 + Math.floor(80 * random() ** 2), random);
  const isWrong = scores.map((score) => random() < difficulty * (0.02 + (1 - score) ** 2));
  return documentOf(
    scores.filter((_, at) => !isWrong[at]),
    scores.filter((_, at) => isWrong[at]),
    { omitted: Number(random() < 0.1) },
  );
}

it.each([60, 150])(
  "covers the accuracy on fresh documents about 95 times in 100 (%i documents)",
  (size) => {
    const random = seededRandom(`coverage ${size}`);
    const fresh = times(4000, () => drawDocument(random));
    const correct = Float64Array.from(fresh.flatMap(({ scores }) => [...scores.correct]));
    const faulty = Float64Array.from(fresh.flatMap(({ scores }) => [...scores.faulty]));
    const omitted = fresh.filter(({ returned }) => returned.omitted).length;
    function accuracyAt(threshold) {
      const passing = (scores) => scores.filter((score) => score >= threshold).length;
      const right = passing(correct);
      return right / (right + passing(faulty) + omitted);
    }
    const plans = times(300, () =>
      plan(
        times(size, () => drawDocument(random)),
        0.96,
      ),
    );
    const stated = plans.filter(({ outcome }) => outcome === "threshold");
    const truths = stated.map(({ threshold }) => accuracyAt(threshold));
    const covered = stated.filter(
      ({ interval: [low, high] }, at) => low <= truths[at] && truths[at] <= high,
    );
    // The others say that their documents are too few to tell.
    expect(stated.length).toBeGreaterThan(150);
    expect(covered.length / stated.length).toBeGreaterThan(0.91);
    expect(covered.length / stated.length).toBeLessThan(0.99);
    expect(truths.filter((truth) => truth >= 0.96).length / stated.length).toBeGreaterThan(0.9);
  },
);

it("counts an estimate's errors by value, so that taking the answers in changes no total", () => {
  const resultOf = (right, wrong) => ({
    ...documentOf(sure(right), sure(wrong), { hasScores: false }),
    valueF1: right / (right + wrong),
  });
  // The answers find five more errors in the long document, and clear the short one.
  const estimated = shiftedAccuracyOf([
    { result: resultOf(85, 5), shift: -5 / 90, weight: 1 },
    { result: resultOf(8, 2), shift: 0.2, weight: 1 },
  ]);
  const takenIn = wholeAccuracyOf(ladderOf([resultOf(80, 10), resultOf(10, 0)], "value"));
  expect([estimated, takenIn]).toEqual([expect.closeTo(0.9, 9), expect.closeTo(0.9, 9)]);
});

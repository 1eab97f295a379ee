import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { seededRandom } from "../../random";
import { hasSharedData, SHARED_DATA } from "../../testing/shared-data";
import { scoreDocument } from "../score-document";
import { curveOf } from "./curve";
import { measurePool, summarizeConfidence } from "./measure";
import { poolOf } from "./pool";

const TEXT = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const score = (schema, gold, answer, rulebook = "unified") => ({
  status: "scored",
  ...scoreDocument({ schema, gold, rules: [] }, answer, rulebook),
});
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;

/** The definitions word for word. A tie's errors are spread evenly over its places. */
function slowly(cells, blanks) {
  const scored = cells.filter(({ score }) => score !== undefined);
  if (!scored.length) return null;
  const ranked = [...cells, ...Array(blanks).fill({ right: true })]
    .map(({ score = 0, right }) => ({ score, right }))
    .sort((a, b) => b.score - a.score);
  const risks = ranked.map(({ score }) =>
    mean(ranked.filter((other) => other.score === score).map(({ right }) => Number(!right))),
  );
  const pairs = scored
    .filter(({ right }) => right)
    .flatMap((a) =>
      scored.filter(({ right }) => !right).map((b) => (Math.sign(a.score - b.score) + 1) / 2),
    );
  const gapIn = (bin) =>
    sum(
      scored
        .filter(({ score }) => score >= bin / 10 && (score < (bin + 1) / 10 || bin === 9))
        .map(({ score, right }) => score - right),
    );
  return {
    coverage: scored.length / cells.length,
    augrc: sum(risks.map((_, k) => sum(risks.slice(0, k + 1)))) / ranked.length ** 2,
    auroc: pairs.length ? mean(pairs) : null,
    brier: mean(scored.map(({ score, right }) => (score - right) ** 2)),
    ece: sum(Array.from({ length: 10 }, (_, bin) => Math.abs(gapIn(bin)))) / scored.length,
  };
}

it("agrees with the definitions on seeded runs", () => {
  const keys = [..."abcdefghijkl"];
  const schema = object(Object.fromEntries(keys.map((key) => [key, TEXT])));
  for (let seed = 0; seed < 80; seed++) {
    const random = seededRandom(seed);
    const cells = [];
    let blanks = 0;
    const documents = Array.from({ length: 1 + (seed % 4) }, () => {
      const gold = {};
      const answer = { output: {}, confidence: {} };
      for (const key of keys) {
        const isOmitted = key !== "a" && random() < 0.2;
        gold[key] = random() < 0.3 ? null : "x";
        if (isOmitted) blanks += Number(gold[key] === null);
        if (isOmitted) continue;
        const right = random() < (seed % 7 ? 0.7 : 1);
        const drawn = seed % 2 ? random() : Math.round(10 * random()) / 10;
        const stated = random() < (seed % 13 ? 0.8 : 0) ? drawn : undefined;
        answer.output[key] = right ? gold[key] : "y";
        if (stated !== undefined) answer.confidence[key] = stated;
        cells.push({ right, score: stated });
      }
      return score(schema, gold, answer);
    });
    const slow = slowly(cells, blanks);
    const near = ([name, value]) => [name, value === null ? null : expect.closeTo(value, 12)];
    expect(summarizeConfidence(documents)).toEqual(
      slow && Object.fromEntries(Object.entries(slow).map(near)),
    );
    expect(summarizeConfidence(documents.toReversed())).toEqual(summarizeConfidence(documents));
  }
});

it.skipIf(!hasSharedData).each([
  ["Extend Performance + Review Agent", 0.0106878882626],
  ["Extend Max Context + Review Agent", 0.0101420407519],
])("reproduces the published AUGRC of %s from its counts", (system, published) => {
  const rows = parse(readFileSync(`${SHARED_DATA}/reported/confidence-thresholds.csv`), {
    columns: true,
  });
  const countOf = (row, name) => Number(row?.[`${system}_${name}`] ?? 0);
  const faultyIn = (row) => countOf(row, "Accepted") - countOf(row, "Correct");
  // Each row counts all that its threshold accepts, and the thresholds fall.
  const scoresOf = (total) =>
    Float64Array.from(
      rows.flatMap((row, at) =>
        Array(total(row) - total(rows[at - 1])).fill(Number(row.Confidence_Threshold)),
      ),
    ).sort();
  const correct = countOf(rows[0], "Unscored_Correct");
  const { augrc } = measurePool({
    correct: scoresOf((row) => countOf(row, "Correct")),
    faulty: scoresOf(faultyIn),
    unscored: { correct, faulty: countOf(rows[0], "Unscored") - correct },
    blanks: 0,
  });
  expect(augrc).toBeCloseTo(published, 12);
});

it("reads a citation's score, with or without a page, and leaves out one that is out of range", () => {
  const citations = [
    { field_path: "a", confidence: 0.25 },
    { field_path: "a", page: 1, confidence: 0.75 },
    { field_path: "b", confidence: 0.5 },
    { field_path: "c", confidence: 97 },
  ];
  const gold = { a: "1", b: "2", c: "3" };
  const answer = { output: { ...gold, b: "x" }, citations, confidence: { a: 0.5, c: -1 } };
  expect(score(object({ a: TEXT, b: TEXT, c: TEXT }), gold, answer).scores).toEqual({
    correct: Float64Array.of(0.75),
    faulty: Float64Array.of(0.5),
    surest: [{ score: 0.5, path: "b", goldPath: "b", expected: '"2"', given: '"x"' }],
  });
});

it("counts neither a default as returned nor a blank of an unpaired row", () => {
  const row = object({ k: TEXT, note: TEXT, unit: { ...TEXT, default: "kg" } });
  const schema = object({ rows: { type: "array", items: row } });
  const gold = { rows: ["A", "B", "C"].map((k) => ({ k, note: null, unit: "kg" })) };
  const output = { rows: [{ k: "B", unit: "kg" }, { k: "A" }] };
  const { cells, returned } = score(schema, gold, { output, confidence: { "rows[1]": 0.5 } });
  expect(returned).toEqual({ cells: 3, correct: 3, scored: 1, blanks: 2, omitted: 2 });
  expect(cells).toEqual(score(schema, gold, { output }).cells);
});

it("gives a list's score to its scalars, and not to its records", () => {
  const schema = object({
    tags: { type: "array", items: TEXT },
    rows: { type: "array", items: object({ k: TEXT }) },
  });
  const gold = { tags: ["p", "q"], rows: [{ k: "A" }] };
  const confidence = { tags: 0.5, "tags[1]": 0.25, rows: 1 };
  const { scores } = score(schema, gold, { output: gold, confidence }, "declared");
  expect([...scores.correct]).toEqual([0.5, 0.25]);
});

it("draws a point for each threshold, and accepts unscored cells last", () => {
  const gold = { a: "1", b: "2", c: "3", d: "4" };
  const answer = { output: { ...gold, b: "x", d: "x" }, confidence: { a: 1, b: 0.5, c: 0.5 } };
  const late = { ...score(object({}), gold, answer), status: "late" };
  expect(curveOf(poolOf([score(object({}), gold, answer), late]))).toEqual([
    { threshold: 1, accepted: 0.25, error: 0 },
    { threshold: 0.5, accepted: 0.75, error: 1 / 3 },
    { threshold: 0, accepted: 1, error: 0.5 },
  ]);
});

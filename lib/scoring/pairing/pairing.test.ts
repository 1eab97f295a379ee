import { munkres } from "munkres";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../random";
import { KINDS, randomCase } from "../../testing/random-documents";
import { explainDocument, scoreDocument } from "..";
import { ground, isPageHit, isWordHit } from "../grounding";
import { cellsMatch } from "../match";
import { prepare } from "../prepare";
import { Work } from "../work";
import { solveDense } from "./dense";
import { PAIRING_LIMITS } from "./pairer";

const DENSE = { ...PAIRING_LIMITS, dense: Infinity };
const SPARSE = { ...PAIRING_LIMITS, dense: 0 };
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const optimum = ({ cells, word, page }) =>
  cells.correct * 1e8 + (word?.hits ?? 0) * 1e4 + (page?.hits ?? 0);

/** Tries every pairing of every list. */
function bruteForce(gold, predicted) {
  if (!gold || !predicted || gold.shape !== predicted.shape) return 0;
  if (gold.kind === "cell") {
    if (!cellsMatch(gold, predicted, new Work())) return 0;
    const grounding = gold.places && predicted.places ? ground(gold.places, predicted.places) : 0;
    return 1e8 + 1e4 * isWordHit(grounding) + isPageHit(grounding);
  }
  if (gold.kind === "group")
    return gold.children.reduce(
      (sum, child, at) => sum + bruteForce(child, predicted.children[at]),
      0,
    );
  if (gold.kind === "dictionary")
    return [...gold.entries].reduce(
      (sum, [key, child]) => sum + bruteForce(child, predicted.entries.get(key)),
      0,
    );
  const reading = (other, row) =>
    other?.readings?.find((each) => each?.shape === row?.shape) ?? other;
  const table = gold.items.map((row) =>
    predicted.items.map((other) => bruteForce(row, reading(other, row))),
  );
  const best = (row, taken) =>
    row === table.length
      ? 0
      : Math.max(
          best(row + 1, taken),
          ...table[row].map((weight, at) =>
            taken & (1 << at) ? 0 : weight + best(row + 1, taken | (1 << at)),
          ),
        );
  return best(0, 0);
}

describe.each(KINDS)("%s rows", (kind) => {
  test("pairing equals brute force", () => {
    for (const seed of seeds(150)) {
      const { arrange, rulebook } = randomCase(kind, seed, 5);
      const { document, answer } = arrange();
      // Brute force compares like with like, so it is given columns of one type each.
      if (kind === "declared")
        Object.assign(document.schema.properties.rows.items.properties, {
          code: { type: "string" },
          unit: { type: "integer" },
          name: { type: "string" },
        });
      const { gold, predicted } = prepare(document, answer, rulebook);
      const expected = bruteForce(gold, predicted);
      for (const limits of [DENSE, SPARSE])
        expect(optimum(scoreDocument(document, answer, rulebook, limits)), `seed ${seed}`).toBe(
          expected,
        );
    }
  });

  test("the indexed path equals the dense one", () => {
    for (const seed of seeds(60)) {
      const { arrange, rulebook } = randomCase(
        kind,
        seed,
        kind === "nested" || kind === "cited" ? 30 : 90,
      );
      const { document, answer } = arrange();
      const indexed = scoreDocument(document, answer, rulebook, SPARSE);
      expect(optimum(indexed), `seed ${seed}`).toBe(
        optimum(scoreDocument(document, answer, rulebook, DENSE)),
      );
      expect(indexed.exact).toBe(true);
    }
  });

  test("shuffling rows changes nothing", () => {
    for (const seed of seeds(60)) {
      const { arrange, rulebook } = randomCase(kind, seed, 20);
      const [first, second] = [arrange(), arrange()].map(({ document, answer }) => ({
        ...scoreDocument(document, answer, rulebook, seed % 2 ? DENSE : SPARSE),
        trace: undefined,
      }));
      expect(second, `seed ${seed}`).toEqual(first);
    }
  });

  test("gold scores 1 against itself, and no input is changed", () => {
    for (const seed of seeds(40)) {
      const { arrange, rulebook } = randomCase(kind, seed, 30);
      const { document, perfect } = arrange();
      const before = JSON.stringify([document, perfect]);
      const { valueF1, valid, records, word, fields } = scoreDocument(document, perfect, rulebook);
      expect([valueF1, valid, records.found, word?.hits, fields?.passed]).toEqual([
        1,
        true,
        records.expected,
        word?.expected,
        fields?.total,
      ]);
      expect(JSON.stringify([document, perfect])).toBe(before);
    }
  });

  test("the cells laid out from a trace add up to the score", () => {
    for (const seed of seeds(20)) {
      const { arrange, rulebook } = randomCase(kind, seed, 20);
      const { document, answer } = arrange();
      const { cells, trace } = scoreDocument(document, answer, rulebook);
      const explained = explainDocument(document, answer, rulebook, trace);
      const count = (holds) => explained.filter(holds).length;
      expect({
        correct: count((cell) => cell.verdict === "correct"),
        expected: count((cell) => cell.gold),
        predicted: count((cell) => cell.predicted),
      }).toEqual(cells);
    }
  });
});

test("the dense solver agrees with an independent one", () => {
  const random = seededRandom("dense");
  for (let trial = 0; trial < 200; trial++) {
    const [rows, columns] = [1, 2].map(() => 1 + Math.floor(random() * 25));
    const table = Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => Math.floor(random() ** 3 * 9)),
    );
    const expected = munkres(table.map((row) => row.map((weight) => -weight))).reduce(
      (sum, [row, column]) => sum + table[row][column],
      0,
    );
    expect(
      solveDense(table.flat(), rows, columns).reduce(
        (sum, column, row) => sum + (table[row][column] ?? 0),
        0,
      ),
    ).toBe(expected);
  }
});

test("past the budget the score is a marked lower bound, the same in any row order", () => {
  const { arrange, rulebook } = randomCase("flat", 3, 400);
  const hurried = { dense: 0, alwaysExactRows: 0, budget: 10 };
  const [first, second] = [arrange(), arrange()].map(({ document, answer }) =>
    scoreDocument(document, answer, rulebook, hurried),
  );
  const { document, answer } = arrange();
  expect(first.exact).toBe(false);
  expect(first.cells.correct).toBeGreaterThan(0);
  expect(first.cells.correct).toBeLessThan(scoreDocument(document, answer, rulebook).cells.correct);
  expect(second.cells).toEqual(first.cells);
});

test("among values that match no other, the few that do are still found", () => {
  const properties = { id: { type: "string" }, name: { type: "string" }, sum: { type: "number" } };
  const schema = { type: "array", items: { type: "object", properties } };
  for (const seed of seeds(60)) {
    const random = seededRandom(`likes ${seed}`);
    const below = (limit) => Math.floor(random() * limit);
    const row = () => {
      const sum = below(40);
      return {
        id: `${["R", "r-"][below(2)]}${below(60)}`,
        name: `${["Ann", "A.", "Al"][below(3)]} Le${"abcdefghijklmnop"[below(16)]}`,
        sum: [sum, sum + 0.0008, sum + 0.0016, `$${sum}`][below(4)],
      };
    };
    const gold = Array.from({ length: 30 }, row);
    const output = gold.map((each) => ({ ...each, ...(below(2) && { ...row(), id: each.id }) }));
    output.push(row(), row());
    const [indexed, dense] = [SPARSE, DENSE].map(
      (limits) => scoreDocument({ schema, gold, rules: [] }, { output }, "declared", limits).cells,
    );
    expect(indexed, `seed ${seed}`).toEqual(dense);
  }
});

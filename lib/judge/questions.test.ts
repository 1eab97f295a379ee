import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreDocument } from "../scoring";
import { applyJudgements, questionsFor } from "./questions";
import type { Question } from "./types";

const JUDGE = "openai:judge";
const text = (evaluation_config?: unknown) => ({
  type: "string",
  ...(evaluation_config && { evaluation_config }),
});
const list = (items: object) => ({ type: "array", items });
const documentOf = (properties: object, gold: object) => ({
  schema: { type: "object", properties },
  gold,
  rules: [],
});
const scoring = (questions: Question[], score: number) =>
  questions.map((question) => ({ question, judgement: { score, reason: "" } }));
const askOne = (field: object, gold: unknown, predicted: unknown, judge = JUDGE) =>
  questionsFor(documentOf({ a: field }, { a: gold }), { output: { a: predicted } }, judge);
const withFuzzy = text({
  metrics: ["string_llm", { metric_id: "string_fuzzy", params: { threshold: 0.6 } }],
});

test.each([
  ["the default metric", text(), "attorney", "lawyer", 1],
  ["string_llm", text("string_llm"), "attorney", "lawyer", 1],
  ["a number given for text", text(), "a dozen", 12, 1],
  ["another metric that passes", withFuzzy, "senior attorney", "senior staff attorney", 1],
  ["another metric that fails", withFuzzy, "attorney", "lawyer", 0],
  ["a pair that the rules accept", text(), "Attorney", "attorney.", 0],
  ["string_exact", text("string_exact"), "attorney", "lawyer", 0],
  ["a number field", { type: "number" }, 12, "a dozen", 0],
  ["two numbers", text(), 12, 13, 0],
  ["a blank", text(), "attorney", null, 0],
  ["a flood of text", text(), "attorney", "lawyer ".repeat(400), 0],
])("asks about %s: %#", (_, field, gold, predicted, questions) => {
  expect(askOne(field, gold, predicted)).toHaveLength(questions);
});

test("the key follows the judge, the texts and the instructions, but not the threshold", () => {
  const field = (params: object) => text({ metric_id: "string_llm", params });
  const keys = [
    askOne(text(), "car", "auto"),
    askOne(text(), "auto", "car"),
    askOne(text(), "car", "automobile"),
    askOne(text(), "car", "auto", "openai:other"),
    askOne(field({ additional_instructions: "Be strict." }), "car", "auto"),
  ].map(([{ key }]) => key);
  expect(new Set(keys).size).toBe(5);
  expect(askOne(field({ pass_threshold: 0.9 }), "car", "auto")).toMatchObject([
    { key: keys[0], threshold: 0.9 },
  ]);
});

test("a judgement passes at the threshold, on a copy", () => {
  const document = documentOf({ "a.b": text() }, { "a.b": "a long number" });
  const answer = { output: { "a.b": 12345678901234567891n } };
  const questions = JSON.parse(JSON.stringify(questionsFor(document, answer, JUDGE)));
  const f1At = (score: number) =>
    scoreDocument(applyJudgements(document, scoring(questions, score)), answer, "declared").valueF1;
  expect([f1At(0.7), f1At(0.69)]).toEqual([1, 0]);
  expect(document.rules).toEqual([]);
});

const rows = documentOf(
  {
    rows: list({
      type: "object",
      properties: { id: { type: "integer" }, role: text(), skills: list(text()) },
    }),
  },
  {
    rows: [
      { id: 1, role: "attorney", skills: ["French", "writing contracts", "speaking in public"] },
      { id: 2, role: "physician", skills: ["xx"] },
    ],
  },
);
const predicted = [
  { id: 2, role: "doctor", skills: ["zz", "yy"] },
  { id: 1, role: "lawyer", skills: ["public speaker", "chess", "French", "contract drafting"] },
  { id: 3, role: "clerk", skills: ["writing contract"] },
];
const pairsOf = (questions: Question[]) =>
  questions.map(({ goldPath, predicted }) => `${goldPath} ${predicted}`);

test("asks about paired rows and each leftover's nearest in its own list, and accepted items then pair", () => {
  const answer = { output: { rows: predicted } };
  const questions = questionsFor(rows, answer, JUDGE);
  expect(pairsOf(questions)).toEqual([
    "rows[0].role lawyer",
    "rows[1].role doctor",
    "rows[0].skills[1] contract drafting",
    "rows[0].skills[2] public speaker",
    "rows[1].skills[0] yy",
  ]);
  expect(questions[2].predictedPath).toBe("rows[1].skills[3]");
  const judged = applyJudgements(rows, scoring(questions, 1));
  expect(scoreDocument(judged, answer, "declared").cells).toEqual({
    correct: 8,
    expected: 8,
    predicted: 13,
  });
});

test("the order of rows and items changes no question", () => {
  const shuffled = <T>(items: T[]) => fc.shuffledSubarray(items, { minLength: items.length });
  const orders = fc.tuple(
    ...predicted.map((row) => shuffled(row.skills).map((skills) => ({ ...row, skills }))),
  );
  const pairs = (order: object[]) =>
    pairsOf(questionsFor(rows, { output: { rows: order } }, JUDGE));
  fc.assert(
    fc.property(
      orders.chain(shuffled),
      (order) => void expect(pairs(order)).toEqual(pairs(predicted)),
    ),
  );
});

test("one predicted item earns one gold item at most", () => {
  const document = documentOf({ a: list(text()) }, { a: ["attorney", "barrister"] });
  const answer = { output: { a: ["lawyer"] } };
  const questions = questionsFor(document, answer, JUDGE);
  expect(questions).toHaveLength(2);
  expect(
    scoreDocument(applyJudgements(document, scoring(questions, 1)), answer, "declared").cells
      .correct,
  ).toBe(1);
});

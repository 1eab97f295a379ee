import { expect, test } from "vitest";
import { explainDocument } from "../scoring";
import { ExpectedValues } from "./expected-values";
import { wrongValue } from "./wrong-value";
import { reasonFor } from "./reasons";

const text = { type: "string" };
const number = { type: "number" };

function reason(field, gold, answer, trace) {
  const document = { schema: { properties: { x: field } }, gold: { x: gold }, rules: [] };
  const [cell] = explainDocument(document, { output: { x: answer } }, "declared", trace);
  const others = new ExpectedValues(document.gold);
  return reasonFor(cell, cell.verdict === "wrong" ? wrongValue(cell, others) : undefined, []);
}

test.each([
  [number, 0.0375, 0.0385, "0.001 too high, so it does not count as within 0.0000375 of"],
  [number, 7190.26, "$7,190.26", "Both values are read as the number 7190.26."],
  [number, 1.25, "1,250", "Read as 1250 against 1.25, the answer is 1,000 times too large, so"],
  [text, "2023-03-27", "27. März 2023", "Both values are read as 27 March 2023."],
  [
    { ...text, description: "DD/MM/YYYY" },
    "08/02/2023",
    "2023-08-02",
    "read as 2 August 2023 and the expected value as 8 February 2023, so it does not count",
  ],
  [{ enum: ["Aaa", "AAA"] }, "Aaa", "AAA", "Two choices never match."],
  [{ ...text, "x-equivalents": { ignore_start: ["Unit "] } }, "Unit 7", "7", "come down to “7”"],
])("%j: %j against %j", (field, gold, answer, words) => {
  expect(reason(field, gold, answer)).toContain(words);
});

test("an earlier scorer's verdict is explained by the rules that it had", () => {
  const trace = { partners: [], correct: [1], layout: 1 };
  expect(reason(number, 0.0375, 0.0385, trace)).toContain("still counts as within 0.001 of");
});

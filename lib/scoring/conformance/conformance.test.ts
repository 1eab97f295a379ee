import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readSidecar } from "../../formats/benchmark/sidecars";
import { requireJson } from "../../formats/parsing/json-text";
import { stringifyJson } from "../../json/value";
import { scoreDocument } from "..";
import { PAIRING_LIMITS } from "../pairing/pairer";
import { readDate } from "../unified/dates";

const rows = (name) =>
  readFileSync(new URL(`${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => requireJson(line, name));

describe.each([
  ["by default", PAIRING_LIMITS],
  ["through the index", { ...PAIRING_LIMITS, dense: 0 }],
])("cases, paired %s", (_, limits) => {
  test.each(rows("cases").map((row) => [row.name, row]))(
    "%s",
    (_, { rules, document, prediction, expect: counts }) => {
      const gold = readSidecar("case", Buffer.from(stringifyJson(document)), "case");
      expect(scoreDocument(gold, prediction, rules, limits)).toMatchObject(counts);
    },
  );
});

test.each(rows("dates"))("date: $text", ({ text, date }) => {
  expect(readDate(text) ?? null).toBe(date);
});

test.each(rows("semantic"))("semantic: $gold | $predicted", ({ gold, predicted, same }) => {
  const schema = {
    type: "object",
    properties: { x: { type: "string", evaluation_config: "string_semantic" } },
  };
  const { cells } = scoreDocument(
    { schema, gold: { x: gold }, rules: [] },
    { output: { x: predicted } },
    "declared",
  );
  expect(cells.correct).toBe(Number(same));
});

import { expect, test } from "vitest";
import { readAnswer } from "./answer";

test.each([
  '{"a": 1}',
  '```json\n{"a": 1}\n```',
  'Here it is:\r\n```json\r\n{"a": 1}\r\n```\r\nAnything else?',
  '<think>Perhaps {"a": 2}</think>\n{"a": 1}',
  'A draft:\n```json\n{"a": 2}\n```\n</think>\n{"a": 1}',
])("finds the JSON in %j", (text) => {
  expect(readAnswer(text)).toEqual({ output: { a: 1 }, raw: text });
});

test.each(['{"a": 1,}', '{"a": ', "I cannot.", 'A\n```\n{"a": 1}\n```\nor\n```\n{"a": 2}\n```'])(
  "neither repairs nor guesses at %j",
  (text) => expect(readAnswer(text)).toEqual({ output: text }),
);

test("takes a closing tag inside the JSON for data", () => {
  expect(readAnswer('{"a": "</think>[]"}').output).toEqual({ a: "</think>[]" });
});

test("keeps long integers exact", () => {
  expect(readAnswer('{"a": 12345678901234567891}').output).toEqual({ a: 12345678901234567891n });
});

test("fails an answer that would have the whole file refused", () => {
  expect(readAnswer("[".repeat(70) + "]".repeat(70)).error).toMatch(/^too large.*nesting/);
});

import { expect, test } from "vitest";
import { typedValue } from "./typed-value";

const read = (text, present, mark) =>
  typedValue(text, { type: "number", ...(mark && { "x-decimal-mark": mark }) }, [], present);

test.each([
  ["$1,250.50", null, undefined, 1250.5],
  ["1,250", null, undefined, 1250],
  ["1.250", null, ",", 1250],
  ["55.726", 55.725, undefined, 55.726],
  ["0.125", 900, undefined, 0.125],
  ["12.5", 12500, undefined, 12.5],
  ["1.234,50", 1, undefined, 1234.5],
  ["55.7260", 55725, undefined, 55.726],
])("%s in place of %s, with the mark %s, is %s", (text, present, mark, expected) => {
  expect(read(text, present, mark)).toBe(expected);
});

test.each([
  ["55.726", 55725, undefined, "55726 or 55.7260"],
  ["55.726", null, undefined, "55726 or 55.7260"],
  ["1.250", 1.2, ",", "1250 or 1,2500"],
])("%s in place of %s, with the mark %s, is asked about", (text, present, mark, choices) => {
  expect(() => read(text, present, mark)).toThrow(choices);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { compilePattern } from "./pattern";

test("a pattern that would backtrack for ever gives its answer", () => {
  const { matches } = compilePattern("^([A-Za-z]+ ?)+$");
  expect(matches(`${"a".repeat(100_000)}!`)).toBe(false);
  expect(matches("two words")).toBe(true);
});

test.each([
  String.raw`^(?!^[-+.]*$)[+-]?0*\d*\.?\d*$`,
  String.raw`^(?=.*\d)(?=.*[a(|])(?!\s).{2,4}$`,
  String.raw`^\p{L}+\s?\S$`,
  String.raw`(?<!a)1|^[^\d.]{2}\b`,
  String.raw`^(a|1)+\-?$`,
  String.raw`^a|\.$`,
])("%s agrees with JavaScript", (source) => {
  const native = new RegExp(source, source.includes("\\-") ? "" : "u");
  const { matches } = compilePattern(source);
  const texts = fc.string({ unit: fc.constantFrom(..."a10.+- é\u00a0\n\r"), maxLength: 5 });
  const agrees = fc.property(texts, (text) => matches(text) === native.test(text));
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
});

test.each([
  String.raw`^(a+)+\1$`,
  String.raw`^(?=(a))\1`,
  "a(?=b)",
  "^(?=a)a|b",
  "^a{1001}$",
  "a{1000}".repeat(11),
])("%s cannot be matched in linear time, and is never run", (source) =>
  expect(compilePattern(source).matches).toBeUndefined(),
);

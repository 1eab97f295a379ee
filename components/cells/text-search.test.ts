import { expect, test } from "vitest";
import { findSpans, patternsForQuery, patternsForValue } from "./text-search";

const found = (value, text) =>
  patternsForValue(JSON.stringify(value)).flatMap((pattern) => text.match(pattern) ?? []);

// prettier-ignore
test.each([
  [1234.5, "$1,234.50 or 1.234,5 but not 11234.5 or 1234.56", ["1,234.50", "1.234,5"]],
  [-12, "(12.00) 112 1.12 12,000 12.", ["12.00", "12"]],
  ["2024-03-05", "March 5th, 2024; 5 Mar 24; 03/05/2024; 15 March 2024", ["March 5th, 2024", "5 Mar 24", "03/05/2024"]],
  ["Bell Labs, Inc.", "BELL LABS INC and Campbell Labs Inc", ["BELL LABS INC"]],
  ["extraction\nrate", "extrac-\ntion rate", ["extrac-\ntion rate"]],
  ["東京", "本社は東京にある", ["東京"]],
  [true, "true", []],
])("%j is found as it is printed", (value, text, matches) => {
  expect(found(value, text)).toEqual(matches);
});

test("a typed search is plain text, and a match may cross pieces", () => {
  const [pattern] = patternsForQuery("(a+) b");
  expect(findSpans(["x (a", "", "+)\n", "B aab (a+)b"], pattern, 10)).toEqual([
    [
      { piece: 0, from: 2, to: 4 },
      { piece: 2, from: 0, to: 3 },
      { piece: 3, from: 0, to: 1 },
    ],
    [{ piece: 3, from: 6, to: 11 }],
  ]);
});

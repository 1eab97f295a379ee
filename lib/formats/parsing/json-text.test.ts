import { expect, it } from "vitest";
import { parseJson, parseJsonBytes, requireJson } from "./json-text";
import type { RepeatedKey } from "./repeated-keys";

it.each([
  ["9007199254740991", 9007199254740991],
  ["[9007199254740993,-9007199254740993]", [9007199254740993n, -9007199254740993n]],
  [
    '{"a":12345678901234567890123, "b": " 12345678901234567890"}',
    { a: 12345678901234567890123n, b: " 12345678901234567890" },
  ],
  [
    '["integer:12345678901234567", 12345678901234567]',
    ["integer:12345678901234567", 12345678901234567n],
  ],
  ["[0.12345678901234568, 1234567890123456.5]", [0.12345678901234568, 1234567890123456.5]],
  ['\uFEFF```JSON\r\n{"a": "```"}\r\n```\r\n', { a: "```" }],
  ["[9007199254740993.0]", [9007199254740993n]],
  ["``` json\n[1]\n```", [1]],
  ["````javascript\n[1]\n````", [1]],
  ["~~~json\n[1]\n~~~", [1]],
  ["```true```", true],
])("reads %s", (text, value) => expect(parseJson(text, "f")).toEqual({ value }));

it.each([
  ["```json\n```", "empty", 1],
  ['```json\n{\n"a": [1,', "cut off", 3],
  ['{"a": tru', "cut off", 1],
  ['{"a": "\\u00', "cut off", 1],
  ["[1,\r\n2,\r\n]", "trailing comma", 3],
  ['{\n"a": -Infinity}', "NaN", 2],
  ['{"a": "NaN" "b": 1}', "other", 1],
  ["{} Done", "other", 1],
  ["// note\n{}", "other", 1],
  ["Sorry, I cannot", "other", 1],
])("finds the fault of %j", (text, cause, line) =>
  expect(parseJson(text, "f").broken).toMatchObject({ cause, line }),
);

it("calls text cut off wherever it is cut, even inside a character", () => {
  const bytes = Buffer.from('{"a": ["éé請求書🧾🧾", -1.5e3, null]}');
  for (let end = 1; end < bytes.length; end++)
    expect(parseJsonBytes(bytes.subarray(0, end), "f").broken?.cause, `at ${end}`).toBe("cut off");
});

it("does not drop a whole last character", () =>
  expect(parseJsonBytes(Buffer.from("{}é"), "f").broken?.cause).toBe("other"));

it("names the file and line of a fault that stops a job", () => {
  expect(() => requireJson("[\n1,]", "f.json")).toThrow("f.json, line 2: it has a trailing comma.");
});

it.each([
  ['{"a": 1, "b": {"a": ":", "c": "\\":"}, "d": [{"a": 1}, {"a": 1}]}', []],
  ['{"a": {"b": 1},\n"a" : 2}', [{ key: "a", line: 2 }]],
  ['[{"a\\\\": 1, "a\\\\": 1}]', [{ key: "a\\", line: 1 }]],
  ['{"a": 1, "\\u0061": 1}', [{ key: "a", line: 1 }]],
])("finds the repeated keys of %s", (text, expected) => {
  const found: RepeatedKey[] = [];
  parseJson(text, "f", (repeat) => found.push(repeat));
  expect(found).toEqual(expected);
});

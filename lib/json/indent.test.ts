import fc from "fast-check";
import { expect, it } from "vitest";
import { indentedJson } from "./indent";

it("writes what JSON.stringify does, while numbers are small", () => {
  const small = (_, each) => (typeof each === "number" ? each % 1e15 : each);
  fc.assert(
    fc.property(fc.json(), (text) => {
      const value = JSON.parse(text, small);
      expect(indentedJson(value)).toBe(JSON.stringify(value, null, 2));
    }),
  );
});

it("keeps every digit of a long integer", () => {
  expect(indentedJson({ id: 12345678901234567891n, gone: undefined })).toBe(
    '{\n  "id": 12345678901234567891\n}',
  );
});

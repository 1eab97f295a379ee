import { expect, test } from "vitest";
import { z } from "zod";
import { readInput } from "./input";

test.each([
  [z.number(), "ten", "must be a number"],
  [z.number().int(), 1.5, "must be a whole number"],
  [z.number().max(1e12), 1e13, "must be at most 1,000,000,000,000"],
  [z.number().positive(), 0, "must be more than 0"],
  [z.string(), ["a", "b"], "must be text, given once"],
  [z.string().min(1), "", "is required"],
  [z.string().min(10), "short", "must have at least 10 characters"],
  [z.array(z.string()).max(1), ["a", "b"], "must have at most 1 item"],
  [z.enum(["csv", "md", "tex"]), "pdf", "must be csv, md or tex"],
  [z.email(), "ann@", "must be an address such as name@example.com"],
  [z.union([z.string(), z.number()]), null, "has a value that cannot be used"],
  [z.number("must be dollars"), "ten", "must be dollars"],
])("a field that does not fit is described in plain words (%#)", (field, value, message) => {
  expect(() => readInput(z.object({ field }), { field: value })).toThrow(`field: ${message}`);
});

test("a body that is no object is described too", () => {
  expect(() => readInput(z.object({}), [])).toThrow("The request must be a JSON object");
});

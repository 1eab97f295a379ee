import { expect, test } from "vitest";
import { safeNext, varied } from "./url";

test("a change of view keeps the rest of the query and goes back to the first page", () => {
  const here = {
    path: "/b",
    query: { tag: ["domain:D1", "length:long"], q: "a&b", offset: "30", sort: "wordF1" },
  };
  expect(varied(here, { sort: null, x: "latencySeconds" })).toBe(
    "/b?tag=domain:D1&tag=length:long&q=a%26b&x=latencySeconds",
  );
});

test.each([
  "//elsewhere.example",
  "/\\elsewhere.example",
  "/\t/elsewhere.example",
  "https://elsewhere.example",
  "javascript:1",
  undefined,
])("signing in does not lead on to %j", (next) => expect(safeNext(next)).toBe("/"));

test("signing in leads on to a page of the site", () =>
  expect(safeNext("/join?token=a")).toBe("/join?token=a"));

import { expect, it } from "vitest";
import { lengthTag, normalizeTags, tagLabel } from "./tags";

it("gives every tag an axis, and counts a suffixed one under its parent once", () => {
  expect(normalizeTags(["challenge:T1.a", "challenge:T1", "draft", "form:v1.2"])).toEqual([
    "challenge:T1",
    "challenge:T1.a",
    "tag:draft",
    "form:v1.2",
  ]);
});

it("tags lengths at their bounds", () => {
  expect([10, 11, 50, 51].map(lengthTag)).toEqual([
    "length:short",
    "length:medium",
    "length:medium",
    "length:long",
  ]);
});

it("labels by the benchmark, then the standard, then the tag itself", () => {
  const labels = ["domain:D1", "domain:D2", "type:credit_agreement"].map((tag) =>
    tagLabel(tag, { "domain:D1": "Money" }),
  );
  expect(labels).toEqual(["Money", "Energy", "Credit agreement"]);
});

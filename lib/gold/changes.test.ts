import { describe, expect, it } from "vitest";
import { describeChanges } from "./changes";
import { applyEdits } from "./edits";
import { statement } from "./test-documents";

const brief = (changes) => changes.map(({ kind, path }) => [kind, path]);

describe("describeChanges", () => {
  const before = statement(1000);
  before.rules = before.gold.rows.map(({ amount }, at) => ({
    field_path: `rows[${at}].amount`,
    evidence: [{ page: 1 + at, value: amount }],
  }));
  const withGold = (gold) => ({ ...before, gold: { ...before.gold, ...gold } });

  it("finds none between equal documents", () => {
    expect(describeChanges(before, structuredClone(before))).toEqual([]);
  });

  it("shows one change for each edit, although every later row and rule moves", () => {
    const edits = [
      { kind: "remove record", segments: ["rows", 2] },
      { kind: "set", segments: ["rows", 3, "amount"], value: 1 },
      {
        kind: "add record",
        segments: ["rows", 500],
        value: { amount: 2 },
        citations: [{ at: ["amount"], page: 1, bbox: null }],
      },
      { kind: "alternate", segments: ["rows", 10, "amount"], value: 3 },
      { kind: "confirm", segments: ["title"] },
    ].map((edit) => ({ ...edit, by: "Kim" }));
    const changes = describeChanges(before, applyEdits(before, edits, "unified"));
    expect(brief(changes)).toEqual([
      ["record removed", "rows[2]"],
      ["value", "rows[2].amount"],
      ["record added", "rows[499]"],
      ["evidence", "rows[9].amount"],
      ["provenance", "title"],
    ]);
    expect(changes[1]).toMatchObject({ before: 121, after: 1 });
  });

  it("points into a changed schema, and gives changed tags", () => {
    const after = structuredClone({ ...before, tags: ["length:long"] });
    after.schema.properties.total = { type: "integer" };
    expect(brief(describeChanges(before, after))).toEqual([
      ["schema", "#/properties/total/type"],
      ["tags", ""],
    ]);
  });

  it("follows the items of a list of scalars", () => {
    const changes = (note) =>
      brief(describeChanges(withGold({ note: ["a", "b", "c"] }), withGold({ note })));
    expect(changes(["a", "B", "c"])).toEqual([["value", "note[1]"]]);
    expect(changes(["b", "c"])).toEqual([["record removed", "note[0]"]]);
    expect(changes(["c", "a", "b"])).toEqual([["value", "note"]]);
  });

  it("is bounded in number and in the length of a value", () => {
    const rows = before.gold.rows.map((row) => ({ ...row, currency: "USD" }));
    const changes = describeChanges(before, withGold({ rows, title: "x".repeat(1e5) }));
    expect(changes).toHaveLength(201);
    expect(changes[0].after).toHaveLength(2001);
    expect(changes.at(-1)).toMatchObject({ kind: "more", after: 801 });
  });
});

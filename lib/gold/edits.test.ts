import { describe, expect, it } from "vitest";
import { readSidecar, writeSidecar } from "../formats/benchmark/sidecars";
import { lookUp } from "../json/path";
import { seededRandom } from "../random";
import { scoreDocument } from "../scoring";
import { applyEdits } from "./edits";
import { statement } from "./test-documents";

const bbox = [0.1, 0.1, 0.2, 0.02];
const apply = (document, edits, rulebook = "unified") =>
  applyEdits(
    document,
    edits.map((edit) => ({ by: "Kim", ...edit })),
    rulebook,
  );

describe("applyEdits", () => {
  const evidence = [
    { page: 1, bbox, value: "Statement of account", quote: "Statement of" },
    { value: "Statement" },
  ];
  const document = {
    ...statement(4),
    rules: [{ field_path: "title", evidence, normalizers: ["case_insensitive"] }],
    provenance: { "": "imported" },
  };
  const title = { segments: ["title"] };
  const accepts = (edited, value) =>
    scoreDocument(edited, { output: { ...edited.gold, title: value } }, "unified").valueF1 === 1;

  it("corrects a value, dropping its stale readings but not its box", () => {
    const edited = apply(document, [{ kind: "set", ...title, value: "Invoice" }]);
    expect(edited.rules).toEqual([{ ...document.rules[0], evidence: [{ page: 1, bbox }] }]);
    expect(edited.provenance).toEqual({ "": "imported", title: "verified by Kim" });
    expect(
      ["INVOICE", "Statement", "Statement of account"].map((value) => accepts(edited, value)),
    ).toEqual([true, false, false]);
    expect(readSidecar(edited.id, Buffer.from(writeSidecar(edited)), "x")).toEqual(edited);
  });

  it("keeps the readings of a value that is confirmed, or set to itself", () => {
    for (const edit of [{ kind: "confirm" }, { kind: "set", value: document.gold.title }])
      expect(apply(document, [{ ...edit, ...title }])).toMatchObject({
        rules: document.rules,
        provenance: { title: "verified by Kim" },
      });
  });

  it("blanks a value with its evidence, and a list as an empty one", () => {
    const edited = apply(document, [
      { kind: "blank", ...title },
      { kind: "blank", segments: ["rows"] },
    ]);
    expect(edited.gold).toMatchObject({ title: null, rows: [] });
    expect(edited.rules[0].evidence).toEqual([]);
  });

  it("adds an alternate once, and keeps it when the box is redrawn", () => {
    const alternate = { kind: "alternate", ...title, value: "Account" };
    const edited = apply(document, [
      alternate,
      alternate,
      { kind: "box", ...title, page: 2, bbox },
    ]);
    expect(edited.rules[0].evidence).toEqual([
      { page: 2, bbox },
      { value: "Statement of account" },
      { value: "Statement" },
      { value: "Account" },
    ]);
    expect(accepts(edited, "Account")).toBe(true);
  });

  it("gives an added record its citations and provenance where it ends up", () => {
    const citations = [{ at: ["reference"], page: 3, bbox }];
    const edited = apply(document, [
      { kind: "add record", segments: ["rows", 3], value: { reference: "New" }, citations },
      { kind: "set", segments: ["rows", 0, "amount"], value: 1 },
      { kind: "remove record", segments: ["rows", 0] },
    ]);
    expect(edited.gold.rows.map(({ reference }) => reference)).toEqual([
      "R-1001",
      "R-1002",
      "New",
      "R-1003",
    ]);
    expect(edited.rules[1]).toEqual({
      field_path: "rows[2].reference",
      evidence: [{ page: 3, bbox }],
    });
    expect(edited.provenance).toEqual({ "": "imported", "rows[2]": "verified by Kim" });
  });

  it("keeps every note with its cell through random additions and removals at two depths", () => {
    for (let seed = 0; seed < 100; seed++) {
      const random = seededRandom(seed);
      const original = statement(12);
      const edits = [];
      const paths = [];
      let kept = 0;
      original.gold.rows.forEach((row, at) => {
        const removed = random() < 0.3;
        if (removed) edits.push({ kind: "remove record", segments: ["rows", at] });
        if (random() < 0.3)
          edits.push({ kind: "add record", segments: ["rows", at], value: { reference: "New" } });
        row.lines = [0, 1, 2].map((line) => {
          const segments = ["rows", at, "lines", line];
          if (random() < 0.3) edits.push({ kind: "add record", segments, value: { code: "New" } });
          if (random() < 0.3) edits.push({ kind: "remove record", segments });
          else if (!removed) kept++;
          // Each value is its own original path, so a note that strays is caught.
          return { code: paths[paths.push(`rows[${at}].lines[${line}].code`) - 1] };
        });
      });
      original.rules = paths.map((path) => ({
        field_path: path,
        evidence: [{ page: 1, quote: path }],
      }));
      original.provenance = Object.fromEntries(paths.map((path) => [path, path]));
      const untouched = structuredClone(original);

      const edited = apply(original, edits);
      expect(original).toEqual(untouched);
      expect(edited.rules).toHaveLength(kept);
      for (const { field_path, evidence } of edited.rules) {
        expect(lookUp(edited.gold, field_path)).toBe(evidence[0].quote);
        expect(edited.provenance[field_path]).toBe(evidence[0].quote);
      }
    }
  });

  it.each(["unified", "declared"])(
    "treats __proto__ and dotted keys as data under %s",
    (rulebook) => {
      const inner = '{"properties": {"x": {"type": "string"}}}';
      const schema = JSON.parse(
        `{"properties": {"__proto__": ${inner}, "a": ${inner}, "a.b": {"type": "string"}}}`,
      );
      const odd = {
        ...document,
        schema,
        gold: { a: { x: "1" }, "a.b": "2" },
        rules: [{ field_path: "a.b", evidence }],
      };
      const edited = apply(
        odd,
        [
          { kind: "set", segments: ["__proto__", "x"], value: "3" },
          { kind: "blank", segments: ["a"] },
        ],
        rulebook,
      );
      expect(JSON.stringify(edited.gold)).toBe('{"a":null,"a.b":"2","__proto__":{"x":"3"}}');
      expect(edited.rules).toEqual(odd.rules);
      expect({}.x).toBeUndefined();
    },
  );

  it.each(
    [
      [/has no record 4/, { kind: "set", segments: ["rows", 4, "amount"], value: 1 }],
      [/has no record -1/, { kind: "remove record", segments: ["rows", -1] }],
      [/title is no object/, { kind: "set", segments: ["title", "x"], value: 1 }],
      [/rows is no object/, { kind: "set", segments: ["rows", "length"], value: 0 }],
      [/scores no such value/, { kind: "set", segments: ["rows", 0, "colour"], value: "red" }],
      [/scores no such value/, { kind: "add record", segments: ["rows", 0], value: "text" }],
      [/one cell/, { kind: "add record", segments: ["note", 0], value: "text" }],
      [/length is 4/, { kind: "add record", segments: ["rows", 5], value: { amount: 1 } }],
      [/in no list/, { kind: "add record", segments: ["title", 0], value: { amount: 1 } }],
      [/no record of a list/, { kind: "remove record", ...title }],
      [/remove the record/, { kind: "blank", segments: ["rows", 0] }],
      [/no cell there/, { kind: "alternate", segments: ["rows", 0], value: "x" }],
      [/is blank/, { kind: "alternate", ...title, value: null }],
      [/lies on it/, { kind: "box", ...title, page: 1, bbox: [10, 10, 50, 5] }],
      [/from 1/, { kind: "box", ...title, page: 0, bbox }],
      [/who made it/, { kind: "blank", ...title, by: " " }],
      [
        /another edit replaces rows/,
        { kind: "blank", segments: ["rows"] },
        { kind: "remove record", segments: ["rows", 0] },
      ],
    ].map(([message, ...edits]) => [message, edits]),
  )("refuses an edit that does not fit: %s", (message, edits) => {
    expect(() => apply(document, edits)).toThrow(
      expect.objectContaining({ name: "UserError", message: expect.stringMatching(message) }),
    );
  });
});

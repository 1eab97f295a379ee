import { describe, expect, it } from "vitest";
import { scoreDocument } from "../scoring";
import { draftDocument } from "./draft";
import { applyEdits, editFor } from "./edits";
import { statement, voicesOf } from "./test-documents";

describe.each(["unified", "declared"] as const)("draftDocument under %s", (rulebook) => {
  const { gold: truth, ...rest } = statement(20);
  const document = { ...rest, gold: null };
  const draft = (outputs, citations?) =>
    draftDocument(document, voicesOf(outputs, citations), rulebook);
  const copies = () => [0, 1, 2].map(() => structuredClone(truth));

  it("outvotes each voice's own errors, and keeps the rows in order", () => {
    const [a, b, c] = copies();
    a.rows[2].amount = 1;
    a.rows.splice(7, 1);
    b.rows.splice(0, 1);
    b.note = "Invented";
    c.rows.splice(12, 1);
    c.total = null;
    c.confidence = 1;
    expect(draft([a, b, c])).toEqual({
      document: { ...document, gold: truth, provenance: { "": "agreed" } },
      disputes: [],
    });
  });

  it("leaves a split cell and a lone record to review, addressed in the draft", () => {
    const [a, b, c] = copies();
    a.rows[5].amount = 1;
    b.rows[5].amount = 2;
    c.rows.splice(2, 0, { reference: "Subtotal", amount: 9, units: 9, currency: "EUR" });
    const { document: drafted, disputes } = draft([a, b, c]);
    expect(drafted.gold.rows).toEqual(truth.rows.with(5, { ...truth.rows[5], amount: null }));
    expect(drafted.provenance).toEqual({ "": "agreed", "rows[5].amount": "undecided" });
    expect(disputes).toMatchObject([
      {
        path: "rows[5].amount",
        of: 3,
        candidates: [{ value: 1 }, { value: 2 }, { value: truth.rows[5].amount }],
      },
      { path: "rows[2]", kind: "missing record", voices: ["c"], of: 3 },
    ]);
    const edits = [
      editFor(disputes[0], truth.rows[5].amount, "Kim"),
      editFor(disputes[1], null, "Kim"),
    ];
    expect(applyEdits(drafted, edits, rulebook).gold).toEqual(truth);
  });

  it("follows each voice's own paths to the citations that others bear out", () => {
    const cite = (index, x) => [
      { field_path: `rows[${index}].amount`, page: 1, bbox: [x, 0.2, 0.1, 0.02] },
    ];
    const outputs = [truth, { ...truth, rows: truth.rows.toReversed() }, truth];
    const { document: drafted } = draft(outputs, [cite(3, 0.8), cite(16, 0.3), cite(3, 0.3)]);
    expect(drafted.rules).toEqual([
      { field_path: "rows[3].amount", evidence: [{ page: 1, bbox: [0.3, 0.2, 0.1, 0.02] }] },
    ]);
    expect(
      scoreDocument(drafted, { output: truth, citations: cite(3, 0.3) }, rulebook).word.hits,
    ).toBe(1);
  });

  it("takes no box in pixels as evidence", () => {
    const citations = [{ field_path: "total", page: 2, bbox: [100, 200, 50, 12] }];
    expect(draft(copies(), [citations]).document.rules).toEqual([
      { field_path: "total", evidence: [{ page: 2 }] },
    ]);
  });

  it("is not outvoted by voices that were cut off", () => {
    const cut = { title: truth.title, note: null, rows: truth.rows.slice(0, 6) };
    expect(draft([cut, cut, cut, truth, truth])).toMatchObject({
      document: { gold: truth },
      disputes: [],
    });
  });

  it("drops nothing in silence when only one voice reached the end", () => {
    const cut = { title: truth.title, note: null, rows: truth.rows.slice(0, 6) };
    const { document: drafted, disputes } = draft([cut, cut, truth]);
    const edits = disputes.map((dispute) => editFor(dispute, dispute.agreed, "Kim"));
    expect(applyEdits(drafted, edits, rulebook).gold).toEqual(truth);
  });

  it("needs three voices that say something, and a document without gold", () => {
    expect(() => draft([truth, truth, {}])).toThrow(/3 independent systems, but it has 2/);
    expect(() => draftDocument(statement(1), voicesOf(copies()), rulebook)).toThrow(
      /has ground truth already/,
    );
  });

  it("treats keys as data", () => {
    const schema = JSON.parse(
      '{"properties": {"__proto__": {"type": "string"}, "a.b": {"type": "string"}}}',
    );
    const output = JSON.parse('{"__proto__": "x", "a.b": "y"}');
    const drafted = draftDocument(
      { ...document, schema },
      voicesOf([output, output, output]),
      rulebook,
    );
    expect(JSON.stringify(drafted.document.gold)).toBe(JSON.stringify(output));
  });
});

it.each([
  ["Deutsche Bank AG", "Deutsche Bank AG New York Branch", 1],
  ["Mellon Bank", "Melon Bank", 1],
  ["Invoice 1001", "Invoice 1002", 2],
  ["Java", "JavaScript", 2],
])("in a list of text, %s against %s makes %i questions", (one, other, questions) => {
  const schema = { properties: { names: { type: "array", items: { type: "string" } } } };
  const document = { ...statement(1), schema, gold: null, rules: [] };
  const outputs = [one, one, other, other].map((name) => ({ names: ["Citibank", name] }));
  expect(draftDocument(document, voicesOf(outputs), "declared").disputes).toHaveLength(questions);
});

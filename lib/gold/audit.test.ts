import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { consensusOfFiles } from "../evaluate/consensus-files";
import { withBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/disk/files";
import { scoreDocument } from "../scoring";
import { KINDS, randomCase } from "../testing/random-documents";
import { hasSharedData, SHARED_DATA } from "../testing/shared-data";
import { auditDocument } from "./audit";
import { applyEdits, editFor } from "./edits";
import { statement, voicesOf } from "./test-documents";

const brief = (disputes) => disputes.map(({ kind, path }) => [kind, path]);

describe.each(["unified", "declared"] as const)("auditDocument under %s", (rulebook) => {
  const document = statement(30);
  const { gold } = document;
  const audit = (outputs, against = document) =>
    auditDocument(against, voicesOf(outputs), rulebook);
  const reversed = { ...gold, rows: gold.rows.toReversed() };

  it("finds each kind of fault, and accepting them all restores the truth", () => {
    const faulty = structuredClone(document);
    faulty.gold.title = null;
    faulty.gold.note = "Invented";
    faulty.gold.rows[20].amount = 1;
    faulty.gold.rows.splice(10, 1);
    faulty.gold.rows.splice(3, 0, { reference: "Subtotal", amount: 9, units: 9, currency: "EUR" });
    const disputes = audit([gold, reversed, gold], faulty);
    expect(brief(disputes)).toEqual([
      ["gold lacks it", "title"],
      ["only gold has it", "note"],
      ["extra record", "rows[3]"],
      ["wrong value", "rows[20].amount"],
      ["missing record", "rows[11]"],
    ]);
    expect(structuredClone(disputes)).toEqual(disputes);
    const accepted = disputes.map((dispute) => editFor(dispute, dispute.agreed, "Kim"));
    expect(applyEdits(faulty, accepted, rulebook).gold).toEqual(gold);
  });

  it("gives every candidate with its voices and citations", () => {
    const [right, stray] = [0.1, 0.7].map((x) => [
      { field_path: "total", page: 2, bbox: [x, 0.5, 0.1, 0.02] },
    ]);
    const outputs = [7, 7, 7, 8, 12345].map((total) => ({ ...gold, total }));
    const voices = voicesOf(outputs, [stray, right, right]);
    const disputes = auditDocument(document, voices, rulebook);
    expect(disputes).toMatchObject([
      { segments: ["total"], gold: 12345, agreed: 7, of: 5, strength: 2 },
    ]);
    expect(disputes[0].candidates).toEqual([
      { value: 7, voices: ["a", "b", "c"], citations: [{ at: [], page: 2, bbox: right[0].bbox }] },
      { value: 8, voices: ["d"], citations: [] },
      { value: 12345, voices: ["e"], citations: [] },
    ]);
    expect(auditDocument(document, voices.toReversed(), rulebook)).toEqual(disputes);
  });

  it.each([
    [[7], 0],
    [[7, 7], 1],
    [[7, 7, 8], 1],
    [[7, 8, 9], 0],
    [[7, 7, 8, 9], 0],
    [[7, 7, 12345], 0],
    [[7, 7, 7, 12345, 12345], 0],
    [[7, 7, 7, 7, 12345], 1],
  ])("weighs the totals %j as %i disputes", (totals, expected) => {
    expect(audit(totals.map((total) => ({ ...gold, total })))).toHaveLength(expected);
  });

  it("puts the strongest first", () => {
    const outputs = ["X", "X", "X", gold.title].map((title) => ({ ...gold, title, total: 7 }));
    expect(audit(outputs).map(({ path }) => path)).toEqual(["total", "title"]);
  });

  it("lets voices agree by the scorer's matching", () => {
    const outputs = ["March 3, 2024", "2024-03-03", "03/03/2024"].map((title) => ({
      ...gold,
      title,
    }));
    expect(audit(outputs)).toMatchObject([{ path: "title", voices: ["a", "b", "c"] }]);
  });

  it("accepts the gold's alternate readings", () => {
    const lenient = { ...document, rules: [{ field_path: "total", evidence: [{ value: 7 }] }] };
    expect(audit(Array(3).fill({ ...gold, total: 7 }), lenient)).toEqual([]);
  });

  it.each([
    ["were cut off", { title: gold.title, rows: gold.rows.slice(0, 12) }],
    ["read only the first pages", { ...gold, rows: gold.rows.slice(0, 27), total: null }],
    ["skipped a page", { ...gold, rows: gold.rows.toSpliced(9, 3) }],
    ["sampled the list", { ...gold, rows: gold.rows.filter((_, at) => at % 3) }],
    ["never give a column", { ...gold, rows: gold.rows.map((row) => ({ ...row, units: null })) }],
    ["read no list", { ...gold, rows: [] }],
    ["say nothing", {}],
    ["invent a key", { ...gold, confidence: 1 }],
  ])("raises no alarm when all voices %s", (_, output) => {
    expect(audit([output, output, output])).toEqual([]);
  });

  it("does not count a voice beyond the place where it was cut off", () => {
    const whole = structuredClone(gold);
    whole.rows[25].amount = 1;
    const cut = { title: gold.title, rows: gold.rows.slice(0, 5) };
    expect(audit([whole, whole, cut, cut, cut])).toMatchObject([
      { path: "rows[25].amount", of: 2 },
    ]);
  });

  it("finds a record missing from a nested list that the gold leaves out", () => {
    const output = structuredClone(gold);
    output.rows[4].lines = [{ code: "A1" }];
    const [dispute, ...others] = audit([output, output]);
    expect([dispute.kind, dispute.path, others]).toEqual([
      "missing record",
      "rows[4].lines[0]",
      [],
    ]);
    expect(applyEdits(document, [editFor(dispute, dispute.agreed, "Kim")], rulebook).gold).toEqual(
      output,
    );
  });

  it("disputes as a whole a value that the gold gives in another shape", () => {
    const faulty = { ...document, gold: { ...gold, rows: "see attached" } };
    const [dispute, ...others] = audit([gold, gold], faulty);
    expect([dispute.kind, dispute.path, others]).toEqual(["wrong value", "rows", []]);
    expect(applyEdits(faulty, [editFor(dispute, dispute.agreed, "Kim")], rulebook).gold).toEqual(
      gold,
    );
  });

  it("keeps a row with its likeness, although two chance resemblances would score more", () => {
    const schema = {
      properties: {
        rows: { items: { properties: Object.fromEntries([..."abcdefg"].map((key) => [key, {}])) } },
      },
    };
    const rowsOf = (...texts) => ({
      rows: texts.map((text) =>
        Object.fromEntries([...text].map((digit, at) => ["abcdefg"[at], Number(digit)])),
      ),
    });
    const output = rowsOf("1111112", "3331111");
    const disputes = audit([output, output], {
      ...document,
      schema,
      gold: rowsOf("1111111", "4114442"),
    });
    expect(
      disputes.filter(({ path }) => path.startsWith("rows[0]")).map(({ path }) => path),
    ).toEqual(["rows[0].g"]);
  });

  it("refuses one voice given twice", () => {
    expect(() =>
      auditDocument(document, [...voicesOf([gold]), ...voicesOf([gold])], rulebook),
    ).toThrow(/Two voices/);
  });
});

describe.each(KINDS)("on random %s documents", (kind) => {
  it("every candidate of every dispute is an edit that fits, and unanimous voices lose no cell by them", () => {
    let disputed = 0;
    for (let seed = 0; seed < 40; seed++) {
      const { arrange, rulebook } = randomCase(kind, seed, 8);
      const { document: scored, answer } = arrange();
      const document = { ...scored, id: "d", tags: [] };
      const disputes = auditDocument(document, voicesOf(Array(3).fill(answer.output)), rulebook);
      disputed += disputes.length;
      for (const dispute of disputes)
        for (const { value } of dispute.candidates)
          applyEdits(document, [editFor(dispute, value, "Kim")], rulebook);
      const accepted = disputes.map((dispute) => editFor(dispute, dispute.agreed, "Kim"));
      const filled = (gold) => scoreDocument(gold, answer, rulebook).cells.correct;
      expect(filled(applyEdits(document, accepted, rulebook))).toBeGreaterThanOrEqual(
        filled(document),
      );
    }
    expect(disputed).toBeGreaterThan(20);
  });
});

describe.skipIf(!hasSharedData)("on real runs", () => {
  it("flags the venue of the [fan24] paper, and no citation of the lists that the runs cut short", async () => {
    const files = await listPath(join(SHARED_DATA, "predictions"));
    const runs = new Set(
      files.filter(({ name }) => name.includes("/")).map(({ name }) => name.split("/")[0]),
    );
    const voices = [...runs].map((name) => ({
      name,
      files: files.filter((file) => file.name.startsWith(`${name}/`)),
    }));
    const { findings } = await withBenchmark(join(SHARED_DATA, "contextual"), (benchmark) =>
      consensusOfFiles(benchmark, voices),
    );
    const venue = findings.find(
      ({ document, path }) => document.includes("[fan24]") && path === "venue",
    );
    expect(venue).toMatchObject({ gold: "arXiv", agreed: "KDD 2024", voices: [...runs], of: 5 });
    expect(findings.filter(({ path }) => path.startsWith("citations"))).toEqual([]);
  });
});

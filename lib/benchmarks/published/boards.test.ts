import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { readReported } from "../../formats/reported/read";
import { lengthTag } from "../../formats/names/tags";
import { average, sum } from "../../stats/sample";
import { hasSharedData, SHARED_DATA } from "../../testing/shared-data";
import { boardFile } from "./board-file";
import { PUBLIC_BOARDS, publicBoard, sourceLink } from "./boards";

test.each(PUBLIC_BOARDS)("$slug's file is whole, and its sources can be opened", (board) => {
  const { slug, ...file } = board;
  expect(slug).toMatch(/^[a-z0-9-]+$/);
  const { source, documents, results, selfReported = [] } = boardFile.parse(file).reported;
  for (const each of [source, ...selfReported.map((row) => row.source)])
    expect(sourceLink(each)).toMatch(/^https:/);
  for (const run of [...results, ...selfReported].flatMap(({ runs }) => runs ?? []))
    for (const scores of Object.values(run)) expect(scores).toHaveLength(documents.length);
});

describe.skipIf(!hasSharedData)("the bundled figures are those published", () => {
  const bytesOf = (name) => readFileSync(join(SHARED_DATA, "reported", name));
  const rowsOf = (name) => parse(bytesOf(name), { columns: true });
  const tableOf = (slug) => publicBoard(slug).reported;
  const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_, each) => each ?? undefined));
  const readTable = (name) => withoutNulls(readReported(bytesOf(name), name));

  test.each([
    ["llamaindex", "leaderboard.csv"],
    ["llamaindex-pro", "leaderboard-pro.csv"],
  ])("for %s", (slug, name) => {
    expect(tableOf(slug).results).toEqual(readTable(`66dc643/${name}`));
  });

  test("by vendors of themselves", () => {
    const { selfReported, documents } = tableOf("llamaindex");
    const figuresOf = ({ system, slices }) => ({ system, slices });
    expect(selfReported.map(figuresOf)).toEqual(
      readTable("llamaindex-self-reported.csv").map(figuresOf),
    );
    const scores = selfReported[0].runs[0].valueF1;
    const bundled = documents.map(({ name, tags }, at) => [name, [...tags, scores[at]]]);
    const published = rowsOf("documents.csv").map(({ document, tags, value_f1 }) => [
      document,
      [/length:\w+/.exec(tags)[0], Number(value_f1)],
    ]);
    expect(new Map(bundled)).toEqual(new Map(published));
  });

  test("for DocuBench", () => {
    const { results, documents } = tableOf("docubench");
    const byId = (name) => new Map(rowsOf(name).map((row) => [row.doc_id, row]));
    const scores = byId("docubench-72/per-document.csv");
    expect(results).toMatchObject(
      rowsOf("docubench-72/table.csv").map(({ System, Engine, Aggregate }) => ({
        system: System,
        outputs: [Engine],
        slices: { "": { valueF1: Number(Aggregate) } },
        runs: [{ valueF1: documents.map(({ name }) => Number(scores.get(name)[Engine])) }],
      })),
    );
    for (const { slices, runs } of results)
      expect(average(runs[0].valueF1)).toBeCloseTo(slices[""].valueF1, 12);

    const facts = byId("docubench-72/documents.csv");
    const flags = { arrays: "lists", rtl: "right-to-left", reconcile: "totals", cjk: "CJK" };
    expect(documents).toHaveLength(facts.size);
    for (const document of documents) {
      const { name, lang, ftype, pages, flags: own } = facts.get(document.name);
      const features = (own.match(/\w+/g) ?? []).map((flag) =>
        expect.stringMatching(`^feature:${flags[flag] ?? flag}`),
      );
      const tags = [`language:${lang}`, `file_type:${ftype}`, lengthTag(+pages), ...features];
      expect(document).toMatchObject({ title: name, pages: Number(pages), tags });
    }
  });

  test("for LongArray-Extract", () => {
    const rows = rowsOf("longarray/table.csv");
    const { results } = tableOf("longarray");
    expect(results).toMatchObject(
      rows.map((row) => ({
        system: row.System,
        slices: {
          "": {
            valueF1: expect.closeTo(parseFloat(row["Mean accuracy"]) / 100, 12),
            latencySeconds: parseFloat(row["Mean latency"]),
            documents: Number(row["Completed PDFs"].split("/")[1]),
          },
        },
      })),
    );
    expect(results.map(({ note }) => note?.match(/[\d.]+%?/g))).toEqual(
      rows.map(({ "Completed PDFs": done, "Completed-only accuracy": accuracy }) =>
        done === "45/45" ? undefined : [...done.split("/"), accuracy],
      ),
    );
  });

  test("for LongListBench", () => {
    const { results, documents } = tableOf("longlistbench");
    const scores = rowsOf("longlistbench/per-document.csv");
    const manifest = readFileSync(join(SHARED_DATA, "longlistbench/data/manifest.json"), "utf8");
    const facts = new Map(JSON.parse(manifest).instances.map((each) => [each.id, each]));
    expect(documents).toHaveLength(facts.size);
    for (const { name, pages, records, tags } of documents) {
      const { pdf_page_count, num_target_records, domain, template, problems } = facts.get(name);
      expect([pages, records]).toEqual([pdf_page_count, num_target_records]);
      const challenges = problems.map((problem) => `challenge:${problem}`);
      const length = lengthTag(pages);
      expect(tags).toEqual([`domain:${domain}`, `type:${template}`, length, ...challenges]);
    }

    function runOf(folder) {
      const rows = documents.map(({ name }) =>
        scores.find((row) => row["Run folder"] === folder && row.sample === name),
      );
      const f1Of = (row) =>
        (2 * row.found) / (+row.total_gold_field_pairs + +row.total_pred_field_pairs);
      // So an accuracy of 1 can stand for their complete document.
      for (const row of rows) expect(String(f1Of(row) === 1)).toBe(row.complete_document);
      return {
        valueF1: rows.map((row) => expect.closeTo(f1Of(row), 7)),
        perfectRecords: rows.map((row) => Number(row.exact_record_matches)),
      };
    }
    const total = (key) => sum(documents.map((document) => document[key]));
    const rows = rowsOf("longlistbench/table.csv");
    expect(results).toHaveLength(rows.length);
    rows.forEach((row, at) => {
      const { system, outputs, runs, slices, tuned = false } = results[at];
      const meanOf = (figure) => average(runs.map(figure));
      expect([system, outputs.join(" ")]).toEqual([
        `${row.Harness}, ${row.Model}`,
        row["Run folders"],
      ]);
      expect(tuned).toBe(row.Protocol.includes("prompt eng"));
      expect(runs).toEqual(outputs.map(runOf));
      expect(32 * slices[""].perfectRate).toBeCloseTo(+row["Complete documents /32"], 1);
      const records = meanOf((run) => sum(run.perfectRecords)) / total("records");
      expect(100 * records).toBeCloseTo(+row["Exact-record recall %"], 1);
      expect(100 * meanOf((run) => average(run.valueF1))).toBeCloseTo(+row["Field macro-F1 %"], 1);
      const cost = row["List cost per run USD"] || row["Cost per run USD"];
      expect(slices[""].costPerPage * total("pages")).toBeCloseTo(+cost, 4);
    });
  });
});

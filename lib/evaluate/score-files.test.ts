import { join } from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import { describe, expect, it } from "vitest";
import { withBenchmark } from "../formats/benchmark/read";
import { listPath, type SourceFile } from "../formats/disk/files";
import { folderWith, lines, SCHEMA } from "../formats/test-files";
import { hasSharedData, SHARED_DATA } from "../testing/shared-data";
import { scoreFiles } from "./score-files";

const score = (benchmark: string, files: SourceFile[]) =>
  withBenchmark(benchmark, (read) => scoreFiles(read, files));

it("gives every document with gold a status, and prices by the PDF's pages", async () => {
  const pdf = await PDFDocument.create();
  for (let page = 0; page < 4; page++) pdf.addPage();
  const sidecars = [..."abcd"].map(
    (stem) =>
      [`g/${stem}.test.json`, { data_schema: SCHEMA, expected_output: { total: 1 } }] as const,
  );
  const benchmark = folderWith({
    ...Object.fromEntries(sidecars),
    "g/e.test.json": { data_schema: SCHEMA },
    "g/a.pdf": Buffer.from(await pdf.save()),
  });
  const right = { id: "a", output: { total: 1 }, cost_usd: 1, pages: 100 };
  const upload = folderWith({
    "p.jsonl": lines({ id: "c", output: "{" }, { id: "b", error: "x" }, right),
  });
  const { documents, summary, problems } = await score(benchmark, await listPath(upload));
  expect(documents.map(({ id, status, valueF1 }) => [id, status, valueF1])).toEqual([
    ["g/a", "scored", 1],
    ["g/b", "failed", 0],
    ["g/c", "unparseable", 0],
    ["g/d", "missing", 0],
  ]);
  expect(summary).toMatchObject({ documents: 4, valueF1: 0.25, costPerPage: 0.25 });
  expect(problems.at(-1)!.message).toBe("g/e has no ground truth yet, so it is not scored.");
});

describe.skipIf(!hasSharedData)("Contextual AI's benchmark", () => {
  const benchmark = join(SHARED_DATA, "contextual");
  const CITATIONS_AS_TEXT = /citations\[0] is a single value, but the schema asks for an object/;

  it("gives its own gold full marks", async () => {
    const { summary, problems } = await score(
      benchmark,
      (await listPath(benchmark)).filter(({ name }) => name.endsWith(".gold.json")),
    );
    expect(summary).toMatchObject({ documents: 35, valueF1: 1, validRate: 1, passRate: 1 });
    for (const { message } of problems) expect(message).toMatch(CITATIONS_AS_TEXT);
  });

  it.each([
    ["claude-haiku-4.5-setup4", 5],
    ["gemini-3-flash-preview-setup1", 6],
    ["gemini-3-flash-preview-setup3", 5],
    ["gemini-3-flash-preview-setup4", 6],
    ["gemini-3-flash-preview-setup5", 6],
  ])("loads the run %s", async (run, count) => {
    const { documents, problems } = await score(
      benchmark,
      await listPath(join(SHARED_DATA, "predictions", run)),
    );
    expect(documents.filter(({ status }) => status === "scored")).toHaveLength(count);
    expect(problems).toEqual([{ file: "", message: expect.stringMatching(CITATIONS_AS_TEXT) }]);
  });
});

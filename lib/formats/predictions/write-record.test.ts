import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listPath } from "../disk/files";
import { PredictionReader } from "./read";
import { writeRecord } from "./write-record";

const schema = { type: "object", properties: { total: { type: "number" } } };
const usage = { costUsd: 0.25, latencyMs: 1200, pages: 3 };
const citations = [{ field_path: "total", page: 2, bbox: [0.1, 0.2, 0.3, 0.04] }];

test("whatever was scored is read back as it was, even what a reader would unwrap", async () => {
  const answers = {
    plain: { output: { total: 12 }, citations, confidence: { total: 0.8 } },
    huge: { output: { total: 12345678901234567890n }, citations: [] },
    leaf: { output: { total: { value: 12 } }, citations, confidence: { total: 0.8 } },
    wrapped: { output: { result: { total: 12 } }, citations: [] },
    empty: { output: {}, citations: [] },
    nothing: { output: null, citations: [] },
    text: { output: "no total", citations: [] },
  };
  const outcomes = Object.entries({ ...answers, failed: { error: "failed" } });
  const folder = mkdtempSync(join(tmpdir(), "records-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "run.jsonl");
  writeFileSync(
    path,
    outcomes.map(([id, each]) => writeRecord({ id, schema }, each, usage)).join(""),
  );

  const directory = { ids: outcomes.map(([id]) => id), schemaOf: () => schema };
  const reader = new PredictionReader(await listPath(path), directory, {});
  const read = Object.fromEntries([...reader.unread()].map(({ id, read }) => [id, read()]));
  for (const [id, answer] of Object.entries(answers)) expect(read[id].answer, id).toEqual(answer);
  expect(read.failed.failure.status).toBe("failed");
  for (const [id] of outcomes) expect(read[id], id).toMatchObject(usage);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { loadDocument, withBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/disk/files";
import { folderWith, lines } from "../formats/test-files";
import { consensusOfFiles } from "./consensus-files";
import { draftWriter } from "./write-drafts";

it("gives ground truth only to a document whose every cell is decided", async () => {
  const properties = { name: { type: "string" }, total: { type: "number" } };
  const blank = { data_schema: { type: "object", properties }, expected_output: null };
  const run = (total) =>
    lines(
      { id: "g/agreed", output: { name: "Acme", total: 5 } },
      { id: "g/open", output: { name: "Acme", total } },
    );
  const folder = folderWith({
    "in/g/agreed.test.json": blank,
    "in/g/open.test.json": blank,
    ...Object.fromEntries([1, 2, 3].map((total) => [`${total}.jsonl`, run(total)])),
  });
  const voices = [];
  for (const name of "123")
    voices.push({ name, files: await listPath(join(folder, `${name}.jsonl`)) });
  const out = join(folder, "out");
  await withBenchmark(join(folder, "in"), (benchmark) =>
    consensusOfFiles(benchmark, voices, { onDraft: draftWriter(out, benchmark) }),
  );

  const golds = await withBenchmark(out, async ({ entries, rulebook }) =>
    entries.map((entry) => [entry.id, loadDocument(entry, rulebook).document.gold]),
  );
  expect(golds).toEqual([
    ["g/agreed", { name: "Acme", total: 5 }],
    ["g/open", null],
  ]);
  const draft = JSON.parse(readFileSync(join(out, "g/open.draft.json"), "utf8"));
  expect(draft).toMatchObject({
    expected_output: { name: "Acme", total: null },
    _undecided: [{ path: "total", kind: "cell" }],
  });
  expect(draft._undecided[0].candidates).toContainEqual({ value: 2, systems: ["2"] });
});

it("keeps the benchmark's terms and its documents' instructions", async () => {
  const terms = { timeLimitSeconds: 30, rankBy: "perfectRate", judge: "openai:gpt-5" };
  const schema = { type: "object", properties: { name: { type: "string" } } };
  const folder = folderWith({
    "in/benchmark.json": terms,
    "in/g/a.test.json": { data_schema: schema, expected_output: null },
    "in/instructions/g/a.txt": "Give the buyer's name.",
    "run.jsonl": lines({ id: "g/a", output: { name: "Acme" } }),
  });
  const files = await listPath(join(folder, "run.jsonl"));
  const voices = ["1", "2", "3"].map((name) => ({ name, files }));
  const out = join(folder, "out");
  await withBenchmark(join(folder, "in"), (benchmark) =>
    consensusOfFiles(benchmark, voices, { onDraft: draftWriter(out, benchmark) }),
  );

  const drafted = await withBenchmark(out, async (benchmark) => benchmark);
  expect(drafted).toMatchObject(terms);
  expect(readFileSync(drafted.entries[0].instructions.path, "utf8")).toBe("Give the buyer's name.");
});

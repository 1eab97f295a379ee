// Scores a small run with the built `score`, and stores the bytecode of all that this compiled.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import v8 from "node:v8";

// V8 takes bytecode only under the flags that it was made with, and `score` sets its own after loading.
v8.setFlagsFromString = () => {};

const { run, storeBytecode } = await import(pathToFileURL(resolve("dist/score.js")).href);

// Enough rows, and alike enough, for the pairing of long lists.
const rows = Array.from({ length: 60 }, (_, at) => ({
  name: `Ann Lee ${at % 7}`,
  date: `March ${1 + (at % 5)}, 2024`,
  amount: (at % 9) / 4,
}));
const properties = {
  name: { type: "string" },
  date: { type: "string" },
  amount: { type: "number" },
};
const place = { page: 1, bbox: [0.1, 0.1, 0.2, 0.2] };
const document = {
  data_schema: { properties: { rows: { type: "array", items: { type: "object", properties } } } },
  expected_output: { rows },
  _field_rules: { "rows[0].name": { evidence: [place] } },
};
const prediction = {
  id: "all/ledger",
  output: { rows: rows.slice(1).map((row, at) => (at % 4 ? row : { ...row, amount: "$7" })) },
  citations: [{ field_path: "rows[0].name", ...place }],
};

const folder = mkdtempSync(join(tmpdir(), "extractbench-"));
try {
  const paths = [join(folder, "benchmark"), join(folder, "run.jsonl")];
  mkdirSync(join(folder, "benchmark/all"), { recursive: true });
  writeFileSync(join(folder, "benchmark/all/ledger.test.json"), JSON.stringify(document));
  writeFileSync(join(folder, "run.jsonl"), JSON.stringify(prediction));
  await run([...paths, "--rules", "unified", "--json"]);
  await run([...paths, "--rules", "declared"]);
  storeBytecode();
} finally {
  rmSync(folder, { recursive: true });
}

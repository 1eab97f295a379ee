import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { lintDocument } from "../../gold/lint";
import { hasSharedData, SHARED_DATA } from "../../testing/shared-data";
import { folderWith, lines, SCHEMA } from "../test-files";
import { benchmarkFiles } from "./choose-files";
import { withBenchmark } from "./read";
import { unwrapGold } from "./unwrap-gold";

const read = (files) =>
  withBenchmark(folderWith(files), async ({ entries, ...info }) => ({
    ...info,
    documents: entries.map((entry) => entry.read(entry.source())),
  }));

const row = (split) => ({
  pdf: `docs/${split}/group/a.pdf`,
  data_schema: JSON.stringify(SCHEMA),
  identity_hints: "{}",
  field_rules: { total: { evidence: [{ page: 1, bbox: [0.1, 0.2, 0.3, 0.4, 90] }] } },
});
const HUB = {
  "short.jsonl": lines(row("short")),
  "charts_and_maps.jsonl": lines(row("charts_and_maps")),
  "docs/short/group/a.pdf": "x",
  "tasks/a-1/tests/reference.test.json": "not read",
  "tasks/a-1/environment/schema.json": "not read",
};

it("knows splits by their rows, and neither fetches nor reads the tasks/ copy", async () => {
  expect(await read(HUB)).toMatchObject({
    timeLimitSeconds: 1800,
    documents: [
      { id: "charts_and_maps/a", tags: ["challenge:charts_and_maps"] },
      { id: "short/a", tags: [], rules: [{ evidence: [{ bbox: [0.1, 0.2, 0.3, 0.4] }] }] },
    ],
  });
  const listed = Object.keys(HUB).map((name) => ({ name }));
  expect(benchmarkFiles(listed)).toEqual(listed.slice(0, 3));
});

it("takes the time limit and the ranking figure from benchmark.json", async () => {
  const info = { timeLimitSeconds: null, rankBy: "perfectRate" };
  expect(await read({ ...HUB, "benchmark.json": info })).toMatchObject({
    ...info,
    timeLimitSeconds: undefined,
  });
  await expect(read({ ...HUB, "benchmark.json": { timeLimitSeconds: 0 } })).rejects.toThrow(
    /above zero/,
  );
});

it.each([
  [{ events: [{ total: 1 }, { total: 2 }] }],
  [{ total: 2, events: [{ total: 1, name: "a" }] }],
  [{ events: [{ total: 1, other: 2 }] }],
  [{ total: 1, seller: { name: "a" } }],
])("does not unwrap %j", (gold) => expect(unwrapGold(gold, SCHEMA)).toBeUndefined());

it.skipIf(!hasSharedData)("unwraps Contextual AI's four files, and says so", async () => {
  const swimming = join(SHARED_DATA, "contextual/sport/swimming");
  for (const name of readdirSync(join(SHARED_DATA, "contextual-wrapped"))) {
    const {
      documents: [document],
    } = await read({
      "swimming-schema.json": readFileSync(join(swimming, "swimming-schema.json")),
      [`pdf+gold/${name}`]: readFileSync(join(SHARED_DATA, "contextual-wrapped", name)),
    });
    expect(document.gold).toEqual(
      JSON.parse(readFileSync(join(swimming, "pdf+gold", name), "utf8")),
    );
    expect(lintDocument(document, { rulebook: "declared", pages: null })[0].cause).toBe(
      "gold unwrapped",
    );
  }
});

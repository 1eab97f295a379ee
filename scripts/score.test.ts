import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, lines } from "../lib/formats/test-files";
import { cli } from "../lib/testing/site";

test("the built command checks a pattern, whose engine it loads late", async () => {
  const folder = folderWith({
    "benchmark/schema.json": { properties: { code: { type: "string", pattern: "^a+$" } } },
    "benchmark/gold/good.json": { code: "a" },
    "benchmark/gold/bad.json": { code: "a" },
    "run.jsonl": lines(
      { id: "good", output: { code: "aa" } },
      { id: "bad", output: { code: "b" } },
    ),
  });
  const paths = [join(folder, "benchmark"), join(folder, "run.jsonl")];
  expect(JSON.parse(await cli({}, "score", ...paths, "--json")).summary.validRate).toBe(0.5);
});

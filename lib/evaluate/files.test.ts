import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { withUnpackedAnswers } from "../formats/disk/archives";
import { withBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/disk/files";
import { folderWith } from "../formats/test-files";
import { scoreFiles } from "./score-files";

const cases = ["files.jsonl", "figures.jsonl"]
  .flatMap((name) =>
    readFileSync(new URL(name, import.meta.url), "utf8")
      .trim()
      .split("\n"),
  )
  .map((line) => JSON.parse(line));

async function score(files, flags = []) {
  const folder = folderWith(files);
  const flag = (name) => (flags.includes(name) ? flags[flags.indexOf(name) + 1] : undefined);
  const predictions = await listPath(join(folder, "predictions"));
  const run = (benchmark) => {
    if (flag("--time-limit")) benchmark.timeLimitSeconds = Number(flag("--time-limit"));
    return withUnpackedAnswers(predictions, (unpacked) => scoreFiles(benchmark, unpacked));
  };
  return withBenchmark(join(folder, "benchmark"), run, flag("--rules"));
}

it.each(cases)(
  "$name",
  async ({ files, flags, expect: { refused, says, problem, ...figures } }) => {
    const mentions = new RegExp(says ?? "", "i");
    if (refused)
      return expect(score(files, flags)).rejects.toMatchObject({
        name: "UserError",
        message: expect.stringMatching(mentions),
      });

    const { summary, problems } = await score(files, flags);
    for (const [name, figure] of Object.entries(figures))
      expect(summary).toHaveProperty(name, figure === null ? null : expect.closeTo(figure, 6));
    if (problem) expect(problems).not.toEqual([]);
    expect(JSON.stringify(problems)).toMatch(mentions);
  },
);

it("lists a late document, and signs the limit", async () => {
  const test = {
    data_schema: { properties: { a: { type: "number" } } },
    expected_output: { a: 1 },
  };
  const files = {
    "benchmark/quick.test.json": test,
    "benchmark/slow.test.json": test,
    "predictions/quick.json": { data: { a: 1 }, time_sec: 60 },
    "predictions/slow.json": { data: { a: 1 }, time_sec: 61 },
  };
  expect(await score(files, ["--time-limit", "60"])).toMatchObject({
    signature: expect.stringMatching(/limit:60s$/),
    summary: { valueF1: 0.5, perfectRate: 0.5 },
    problems: [{ message: "slow scores zero (late). It took 61.0 s, and the time limit is 60 s." }],
  });
  expect(await score(files, ["--time-limit", "0"])).toMatchObject({
    signature: expect.not.stringContaining("limit"),
    summary: { valueF1: 1 },
  });
});

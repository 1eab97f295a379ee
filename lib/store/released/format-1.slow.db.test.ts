import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SCORER_VERSION } from "../../scoring";
import { newHosting } from "../../testing/hosting";
import { apiOf, cli } from "../../testing/site";
import { until } from "../../testing/until";

const fixture = (name) => join(import.meta.dirname, `format-1.${name}`);

// Wording, and what the changelog lists: hidden boards' intervals, and one order for all entries.
const CHANGED = { everywhere: ["reason", "rank", "rankRange"], hidden: ["interval", "intervals"] };
const [{ tokens, runs }, ...answers] = readFileSync(fixture("answers.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => {
    const isHidden = /blind/.test(line);
    const changed = [...CHANGED.everywhere, ...(isHidden ? CHANGED.hidden : [])];
    return JSON.parse(line, (key, value) => {
      if (changed.includes(key)) return undefined;
      // A gap's resamples are now summed in another order.
      return key === "interval" && value ? value.map((end) => expect.closeTo(end, 12)) : value;
    });
  });

// Its ground truth was corrected after its reported figures came, so those are now given on request.
const CORRECTED = "/benchmarks/open/leaderboard";
const asked = (path) => (path === CORRECTED ? `${path}?unranked=true` : path);

async function expectAnswers(url, list) {
  for (const { who, path, status, body } of list) {
    const response = await apiOf(url, tokens[who]).call(asked(path));
    expect(response.status, `${who} ${path}`).toBe(status);
    expect(await response.json(), `${who} ${path}`).toMatchObject(body);
  }
}

async function expectWhole(hosting) {
  const idle = await hosting.site({}, "--no-worker");
  await expectAnswers(idle.url, answers);
  const { entries } = await apiOf(idle.url).json("/benchmarks/blind/leaderboard");
  expect(entries.map(({ system, sawAnswers }) => [system, sawAnswers])).toEqual([
    ["Inside", true],
    ["Alpha", false],
  ]);
  await idle.stop();

  // This release has a newer scorer, so a worker scores every board again.
  const { url } = await hosting.site();
  await until(
    "every board has switched",
    async () => !(await hosting.sql(`SELECT FROM "Version" WHERE status = 'pending'`)).length,
  );
  const board = await apiOf(url).json(asked(CORRECTED));
  expect(board.signature).toContain(`scorer:${SCORER_VERSION}|`);
  const before = answers.find(({ path }) => path === CORRECTED).body.entries;
  const scores = (list) =>
    list.map(({ system, valueF1, costPerPage, standing }) => ({
      system,
      valueF1,
      costPerPage,
      standing,
    }));
  expect(board.entries[0]).toMatchObject({ submissionId: runs.inFlight });
  expect(scores(board.entries.slice(1))).toEqual(scores(before));
  await expectAnswers(
    url,
    answers.filter(({ path }) => /cells.*version=|version=1/.test(path)),
  );

  const reviews = await hosting.sql(
    `SELECT f."closedIn" FROM "Review" r JOIN "Flag" f ON f.id = r."flagId" ORDER BY 1`,
  );
  expect(reviews).toEqual([{ closedIn: 2 }, { closedIn: null }]);
}

test("a backup written by 5f3457d opens with the same scores, verdicts and access", async () => {
  const hosting = await newHosting();
  await cli(hosting.env, "restore", fixture("backup"));
  await expectWhole(hosting);
});

test.skipIf(process.env.TEST_DATABASE_URL)("so does its data folder", async () => {
  const hosting = await newHosting({}, { embedded: true });
  rmSync(join(hosting.env.EXTRACTBENCH_DATA, "postgres"), { recursive: true });
  execFileSync("tar", ["-xJf", fixture("folder.tar.xz"), "-C", hosting.env.EXTRACTBENCH_DATA]);
  await expectWhole(hosting);
});

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { TEST_SERVER } from "../testing/database";
import { invoicePredictions } from "../testing/fixtures";
import { newHosting } from "../testing/hosting";
import { apiOf, cli, tryCli } from "../testing/site";

const refusal = (message: RegExp) => ({ status: 1, stderr: expect.stringMatching(message) });
const NOTES = 'Tabs\t, lines\n, separators \u2028\u2029, quotes " and 😀\\';

test.for([
  { name: "another embedded database", embedded: true },
  { name: "a Postgres server", embedded: false },
])("an embedded site moves to $name by backup and restore", async ({ embedded }, { skip }) => {
  skip(embedded === !!TEST_SERVER, "TEST_DATABASE_URL chooses the target");
  const source = await newHosting({}, { embedded: true });
  const target = await newHosting({}, { embedded });
  const file = join(source.folder, "site.backup");
  const site = await source.site();
  await source.importInvoices();
  const token = await source.token();
  const ids: string[] = [];
  for (const accuracy of [0.6, 0.8]) {
    const lines = invoicePredictions({ seed: `${accuracy}`, accuracy, costUsd: 0.1 / 3 });
    const fields = { system: `S ${accuracy}`, publish: "true", notes: NOTES };
    ids.push((await apiOf(site.url, token).submit("invoices", fields, lines)).id);
  }
  async function viewOf(url: string) {
    const { json, call } = apiOf(url, token);
    return {
      board: await json("/benchmarks/invoices/leaderboard"),
      submission: await json(`/submissions/${ids[0]}`),
      cells: await (await call(`/submissions/${ids[1]}/cells.csv`)).text(),
    };
  }
  const before = await viewOf(site.url);
  expect(before.board.entries).toHaveLength(2);
  expect(before.cells).toContain("GOLDEN");
  await cli(source.env, "backup", file);
  // It replaces an earlier backup, and nothing else.
  await cli(source.env, "backup", file);
  const other = source.write("predictions.jsonl", "{}\n");
  expect(await tryCli(source.env, "backup", other)).toMatchObject(refusal(/is not a backup/));
  expect(readFileSync(other, "utf8")).toBe("{}\n");
  expect(await tryCli(source.env, "restore", file)).toMatchObject(refusal(/not empty/));
  expect(await viewOf(site.url)).toEqual(before);
  await site.stop();

  const whole = readFileSync(file);
  const text = gunzipSync(whole).toString();
  const damaged = [
    whole.subarray(0, whole.length >> 1),
    whole.subarray(0, -4),
    gzipSync(text.slice(0, text.lastIndexOf("end\n"))),
  ];
  for (const bytes of damaged)
    expect(await tryCli(target.env, "restore", target.write("damaged", bytes))).toMatchObject(
      refusal(/nothing was changed: it is cut off/),
    );
  // That the target is still empty shows twice: it has nothing to back up, and it takes the whole
  // backup.
  expect(await tryCli(target.env, "backup", `${file}.empty`)).toMatchObject(refusal(/is empty/));
  expect(existsSync(`${file}.empty`)).toBe(false);
  await cli(target.env, "restore", file);

  const moved = await target.site();
  expect(await viewOf(moved.url)).toEqual(before);
  const lines = invoicePredictions({ seed: "after", accuracy: 0.5 });
  expect(
    (await apiOf(moved.url, token).submit("invoices", { system: "After" }, lines)).status,
  ).toBe("scored");
});

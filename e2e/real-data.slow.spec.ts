import { readdirSync } from "node:fs";
import { join } from "node:path";
import { hasSharedData, SHARED_DATA } from "../lib/testing/shared-data";
import { expect, publish, ranked, register, submit, test } from "./site";

test.skip(!hasSharedData, "needs ../shared/data");

test("five real runs are ranked, with the numbers that the API and the command line give", async ({
  page,
  site,
}) => {
  const benchmark = join(SHARED_DATA, "contextual");
  expect(await site.run("import", benchmark, "--slug", "contextual")).toContain(
    "35 documents under the declared scoring rules",
  );
  await register(page, "researcher");

  await page.goto("/benchmarks/contextual/submit");
  await page.getByLabel("Choose a folder").setInputFiles(benchmark);
  await page.getByLabel("System name").fill("The gold itself");
  await expect(page.getByText("These files are named like ground truth.")).toBeVisible();
  await page.getByRole("button", { name: "Score it" }).click();
  for (const name of ["valueF1", "validRate", "passRate"])
    await expect(page.locator(`[data-metric=${name}]`)).toHaveText("100.0%");
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByText("This waits for an admin")).toBeVisible();

  for (const run of readdirSync(join(SHARED_DATA, "predictions")).filter(
    (name) => name !== "LICENSE",
  )) {
    const folder = join(SHARED_DATA, "predictions", run);
    const [id, offline] = await Promise.all([
      submit(page, "contextual", run, folder, "Choose a folder"),
      site.run("score", benchmark, folder, "--json"),
    ]);
    await publish(page);
    const { signature, summary, documents } = JSON.parse(offline);
    expect(await (await page.request.get(`/api/v1/submissions/${id}`)).json()).toMatchObject({
      signature,
      summary,
      documents,
    });
    await expect(page.locator("[data-metric=valueF1]")).toHaveText(
      `${(100 * summary.valueF1).toFixed(1)}%`,
    );
  }
  await expect(
    page.getByRole("heading", { name: "The answer stops before the end of a list" }),
  ).toBeVisible();

  await page.goto("/benchmarks/contextual?tag=domain:academic");
  await expect(ranked(page)).toHaveText([
    /^claude-haiku/,
    /^gemini/,
    /^gemini/,
    /^gemini/,
    /^gemini/,
  ]);
  const { entries } = await (
    await page.request.get("/api/v1/benchmarks/contextual/leaderboard?tag=domain:academic")
  ).json();
  expect(entries.map(({ valueF1 }) => valueF1.toFixed(2))).toEqual([
    "0.67",
    "0.30",
    "0.29",
    "0.27",
    "0.24",
  ]);
  await page.goto("/benchmarks/contextual?tag=domain:sport");
  await expect(
    page.getByRole("table", { name: "Ranking" }).getByText("attempted 0 of"),
  ).toHaveCount(5);
});

/** In their authors' order, with the value F1 of each after converting its files by script. */
const DOCUBENCH = {
  docupipe_high: 97.68,
  docupipe_standard: 96.85,
  gemini: 96.69,
  gpt: 94.81,
  extend: 93.81,
  claude: 91.71,
};

test("DocuBench's six runs rank as published, unchanged", async ({ page, site }) => {
  test.setTimeout(240_000);
  const source = join(SHARED_DATA, "docubench");
  await site.run("import", source, "--slug", "docubench");
  // Only an admin may publish under a name in the bundled tables, such as "extend".
  await register(page, "docubench", site, { admin: true });
  for (const [system, figure] of Object.entries(DOCUBENCH)) {
    const folder = join(source, "results", system);
    const id = await submit(page, "docubench", system, folder, "Choose a folder");
    await publish(page);
    const { summary, problems } = await (
      await page.request.get(`/api/v1/submissions/${id}`)
    ).json();
    expect(Math.abs(100 * summary.valueF1 - figure)).toBeLessThan(0.5);
    expect(problems).toEqual([]);
  }
  await page.goto("/benchmarks/docubench");
  await expect(ranked(page)).toHaveText(Object.keys(DOCUBENCH));
  const chart = page.locator(".recharts-wrapper").first();
  for (const system of ["docupipe_high", "docupipe_standard", "extend", "claude"])
    await expect(
      chart
        .getByLabel(new RegExp(`^${system}\\b`))
        .or(chart.getByText(system))
        .first(),
    ).toBeAttached();
});

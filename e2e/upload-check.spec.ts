import { join } from "node:path";
import { invoices } from "../lib/testing/fixtures";
import { hasSharedData, SHARED_DATA } from "../lib/testing/shared-data";
import { expect, jsonl, publish, ranked, register, submit, test } from "./site";

const fact = (page, label) => page.locator(`dt:text-is("${label}") + dd`);
const file = (name, value) => jsonl(JSON.stringify(value), name);

test("the check shows its work, and each fault says its own cause", async ({ page, site }) => {
  await site.importInvoices("checked", invoices(3));
  await register(page, "checker");
  await page.goto("/benchmarks/checked/submit");
  const choose = (...files) => page.getByLabel("Choose files").setInputFiles(files);
  const tied = { draft: { vendor: "A" }, final: { vendor: "B" }, cost: 1 };

  await page.route("**/uploads", (route) => route.abort(), { times: 1 });
  await choose(file("invoice-0.json", tied), jsonl("{", "invoice-1.json"));
  await expect(page.getByText("The connection was lost")).toBeVisible();
  await expect(page.getByText("files at fault")).toBeHidden();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(fact(page, "Documents")).toHaveText("0 answered, 2 broken, 1 missing");

  await page.getByRole("button", { name: "final", exact: true }).click();
  await expect(page.getByRole("row", { name: /^vendor/ })).toContainText('"B"');
  await expect(fact(page, "Passed over")).toHaveText("draft");
  await expect(fact(page, "Missing")).toContainText("invoice-2");
  await choose(file("invoice-1.json", { final: { vendor: "C", colour: "red" } }));
  await expect(fact(page, "Documents")).toHaveText("2 answered, 0 broken, 1 missing");
  await expect(fact(page, "Format")).toContainText("answers read from final in 2 documents");
  await expect(fact(page, "Known keys")).toContainText("knows 2 of 3");
  await expect(page.getByText("2 files chosen")).toBeVisible();
  await expect(page.getByText("Only 1 of 2 documents states a cost.")).toBeVisible();

  await page.getByLabel("Total cost, $").fill("8");
  await page.getByLabel("System name").fill("Picked");
  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await page.getByRole("button", { name: "Score it" }).click();
  await expect(page.getByText("Your session has ended.")).toBeVisible();
  await page.context().addCookies(cookies);
  await page.getByRole("button", { name: "Score it" }).click();
  await expect(page.locator("[data-metric=valueF1]")).toBeVisible({ timeout: 60_000 });
  const id = page.url().split("/").at(-1);
  const { documents } = await (await page.request.get(`/api/v1/submissions/${id}`)).json();
  expect(documents.reduce((sum, { costUsd }) => sum + costUsd, 0)).toBeCloseTo(8);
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
  test.skip(!hasSharedData);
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

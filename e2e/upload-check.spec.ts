import { invoicePredictions, invoices } from "../lib/testing/fixtures";
import { expect, jsonl, register, test } from "./site";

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

test("of several runs, the one that the form names is the one that is scored", async ({
  page,
  site,
}) => {
  await site.importInvoices("several");
  await register(page, "picker");
  await page.goto("/benchmarks/several/submit");
  const runs = [0, 0.5, 1].map((accuracy) =>
    jsonl(invoicePredictions({ seed: "s", accuracy }), `run ${accuracy}.jsonl`),
  );
  await page.getByLabel("Choose files").setInputFiles(runs);
  const choices = page.getByRole("group", { name: /Only this folder/ }).getByRole("button");
  await expect(choices).toHaveCount(3);
  await choices.first().click();
  await expect(page.getByText("24 of 24 documents matched")).toBeVisible();
  await expect(choices).toHaveCount(3);

  await page.getByRole("textbox", { name: "Only this folder or file" }).fill("run 1.jsonl");
  await page.getByLabel("System name").fill("Typed");
  await page.getByRole("button", { name: "Score it" }).click();
  await expect(page.locator("[data-metric=valueF1]")).toHaveText("100.0%", { timeout: 60_000 });
});

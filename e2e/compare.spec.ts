import { invoicePredictions } from "../lib/testing/fixtures";
import { downloaded, expect, jsonl, register, submit, test } from "./site";

const LLAMA = "LlamaExtract Agentic Plus";
const CODEX = "Codex (GPT-6.1 Sol)";

test("two reported systems are compared from the picker, and each has a page", async ({ page }) => {
  await page.goto("/compare");
  await page
    .getByRole("link", { name: /^LlamaExtract Agentic Plus (?!\()/ })
    .first()
    .click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Compare ${LLAMA} with…`);
  await page.getByLabel("Search systems").fill("codex 6.1 sol");
  await page.getByRole("link", { name: CODEX }).click();
  await expect(page.getByRole("region", { name: "Finding" })).toContainText(
    /LlamaExtract Agentic Plus is 0\.9 points ahead of Codex.*cannot be tested/,
  );
  await expect(
    page
      .getByRole("table", { name: "Accuracy by length" })
      .getByRole("row", { name: /Long/ })
      .getByRole("cell"),
  ).toHaveText(["94.7", "85.5"]);
  await page.getByRole("button", { name: "Export" }).click();
  const table = await downloaded(page, () =>
    page.getByRole("menuitem", { name: "Markdown" }).click(),
  );
  expect(String(table)).toContain("| Accuracy | 96.2% | 95.3% |");

  for (const [name, rank] of [
    [LLAMA, 1],
    [CODEX, 6],
  ]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(page.getByText(`It ranks ${rank} of 56`)).toBeVisible();
    await expect(page.getByText("sells LlamaExtract").first()).toBeVisible();
    await page.goBack();
  }

  await page.goto(`${page.url()},llamaindex.gone`);
  await expect(page.getByText("has been withdrawn")).toBeVisible();
  await page.getByRole("button", { name: "Add a system" }).click();
  await page.getByLabel("Search systems").fill("reducto deep");
  await page.keyboard.press("Enter");
  await expect(page.getByText("All three are within 0.9 points overall.")).toBeVisible();
  await expect(page.getByText("has been withdrawn")).toBeHidden();
});

test("an owner pins a run, puts one on the board, and sees what the next broke", async ({
  page,
  site,
}) => {
  await site.importInvoices("regressions");
  await register(page, "tinkerer");
  const run = (accuracy) =>
    submit(page, "regressions", "Tinker", jsonl(invoicePredictions({ seed: "t", accuracy })));
  const first = await run(0.9);
  await run(0.6);
  await page.goto(`/compare?ids=${first}`);
  await page.getByRole("link", { name: /^Tinker/ }).click();
  await expect(page.getByRole("heading", { name: /\d+ cells broken/ })).toBeVisible();
  await page
    .getByRole("list", { name: "Systems" })
    .getByRole("link", { name: /^Tinker/ })
    .first()
    .click();

  const earlier = page.getByRole("table", { name: "Runs" }).getByRole("row").last();
  const pin = earlier.getByRole("button", { name: "Pin as baseline" });
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(pin).toBeEnabled();
  const { x, width } = await pin.boundingBox();
  expect(x + width).toBeLessThan(390);
  await pin.click();
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(earlier).toContainText("Pinned baseline");
  await earlier.getByRole("button", { name: "Put on the board" }).click();
  await expect(page.getByText("It ranks 1 of 1")).toBeVisible();
  await page.getByLabel("Organisation").fill("Tinker Ltd");
  await page.getByRole("button", { name: "Save the profile" }).click();
  await expect(page.getByText("Tinker Ltd")).toBeVisible();

  for (const box of await page.getByRole("checkbox").all()) await box.check();
  await page.getByRole("button", { name: "Compare the ticked runs" }).click();
  await page
    .getByRole("table", { name: "Fields with cells broken" })
    .getByRole("link")
    .first()
    .click();
  await expect(page).toHaveURL(/mistakes.*change=broken&field=lines/);
});

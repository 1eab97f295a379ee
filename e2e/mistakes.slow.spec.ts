import { invoices } from "../lib/testing/fixtures";
import { expect, jsonl, publish, register, submit, test } from "./site";
import { expectSound } from "./sound";

test("a habit leads to its cells, to a rule that forgives it, and to a correction", async ({
  page,
  site,
}) => {
  const documents = invoices(6);
  await site.importInvoices("habits", documents);
  await register(page, "mender", site, { admin: true });
  const answers = documents.map(({ id, gold }, at) => {
    const lines = gold.lines.map((line) => ({ ...line, item: `Unit ${line.item}` }));
    return JSON.stringify({ id, output: { ...gold, lines, total: at ? gold.total : -1000 } });
  });
  const id = await submit(page, "habits", "Prefixer", jsonl(answers.join("\n")));
  await publish(page);

  await expect(page.getByText("adds “Unit ” at the start: 36 values in 6 documents")).toBeVisible();
  await page.getByRole("link", { name: "See the 36 values" }).click();
  const mistakes = page.getByRole("table", { name: "Mistakes" });
  await expect(mistakes.getByRole("rowheader")).toHaveCount(36);
  await page.getByLabel("Kind").selectOption("sign");
  await expect(mistakes.getByRole("rowheader")).toHaveCount(1);
  await mistakes.getByRole("link").click();
  const detail = page.getByRole("status", { name: "The chosen cell" });
  await expect(detail).toContainText(/Opposite sign.*has the opposite sign/);

  await expect(page.locator("[data-chosen]")).toBeFocused();
  await page.keyboard.press("j");
  await expect(detail).toContainText(/lines\[0]\.item.*Extra text/);
  await expect(page.getByRole("grid", { name: "Lines" })).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("End");
  await page.keyboard.press("PageDown");
  await expect(page.getByLabel("Correct it to")).toHaveValue("5");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Correct it to")).toBeFocused();
  await page.keyboard.type("slip");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Correct it to")).toHaveValue("5");
  await page.getByLabel("Correct it to").fill("57");
  await expect(page.locator('[data-path="lines[5].amount"]')).toContainText("✎ 57");
  await expectSound(page);
  await page.getByRole("button", { name: "Show what would change" }).click();
  await expect(page.getByRole("region", { name: "What would change" })).toContainText("Prefixer");

  await page.goto(`/submissions/${id}`);
  await page.getByRole("button", { name: "Preview a rule that forgives it" }).click();
  await expect(page.getByText("ignore “Unit ” at the start")).toBeVisible();
  await expect(page.getByRole("row", { name: /Prefixer/ })).toContainText("98.8%");
});

import { choose, expect, test } from "./site";

test("a buyer gets an answer at once, makes a business case, and prints it", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Get a recommendation" }).click();
  const answer = page.getByRole("region", { name: "Recommendation" });
  await expect(answer).toContainText(/Choose .*extraction \(10,000 pages .*review \$0/);

  await page.getByLabel("Target accuracy, %").fill("99.9");
  await page.getByRole("button", { name: "Update the advice" }).click();
  await expect(page).toHaveURL(/target=99\.9/);
  await page.reload();
  await expect(answer).toContainText(/250,000 values at \$0\.05 each.*is shown to reach 99\.9%/);

  await page.getByLabel("Target accuracy, %").clear();
  await page.getByLabel("Minutes a document").fill("30");
  await expect(page.getByText("Give both, or neither counts.")).toBeVisible();
  await page.getByLabel("Wage, $ an hour").fill("24");
  await page.getByLabel("$ that an error costs").fill("0.1");
  // 370 documents are taken to have 5,206 pages, so 10,000 pages are 710.7 documents, at $12 each.
  await expect(answer).toContainText(/By hand it costs \$8,529 a month, so you would save/);
  await expect(answer).toContainText(/errors that get through \([\d,]+ at \$0\.10 each/);

  const report = (await page.pdf()).toString("latin1");
  expect(report.match(/\/Type \/Page\b/g).length).toBeLessThanOrEqual(2);
});

test("what a buyer typed outlasts a length, a tab and Back", async ({ page }) => {
  await page.goto("/benchmarks/llamaindex/choose");
  const answer = page.getByRole("region", { name: "Recommendation" });
  await expect(answer).toContainText("LlamaIndex made this benchmark, and sells LlamaExtract");
  const budget = page.getByLabel("Budget, $ a month");
  await budget.fill("20000");
  await choose(page, "Length: all", /^Long/);
  await expect(answer).toContainText("ExtractBench (LlamaIndex). Long: 20 documents.");
  await expect(budget).toHaveValue("20000");
  await expect(page.getByLabel("Pages a document")).toHaveAttribute("placeholder", "100");

  await page.getByLabel("Pages a month").fill("777");
  await expect(answer).toContainText("777 pages");
  await page.getByRole("link", { name: "Ranking", exact: true }).click();
  await expect(
    page.getByText(/most accurate system within \$20,000 a month for 777 pages/),
  ).toBeVisible();
  await page.getByRole("link", { name: "Choose", exact: true }).click();
  await expect(budget).toHaveValue("20000");
  await page.goBack();
  await page.goBack();
  await expect(page.getByLabel("Pages a month")).toHaveValue("777");
});

import { choose, expect, test } from "./site";

test("a buyer gets an answer at once, changes the target, and prints two pages", async ({
  page,
}) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Get a recommendation" }).click();
  const answer = page.getByRole("region", { name: "Recommendation" });
  await expect(answer).toContainText(
    /Choose .* for extraction \(10,000 pages .*nothing for review/,
  );

  await page.getByLabel("Target accuracy, %").fill("99.9");
  await page.getByRole("button", { name: "Update the advice" }).click();
  await expect(page).toHaveURL(/target=99\.9/);
  await page.reload();
  await expect(answer).toContainText(/250,000 values at \$0\.05 each.*is shown to reach 99\.9%/);

  const report = (await page.pdf()).toString("latin1");
  expect(report.match(/\/Type \/Page\b/g)).toHaveLength(2);
});

test("what a buyer typed outlasts a length, a tab and Back", async ({ page }) => {
  await page.goto("/benchmarks/llamaindex/choose");
  const answer = page.getByRole("region", { name: "Recommendation" });
  await expect(answer).toContainText("LlamaIndex made this benchmark, and sells LlamaExtract");
  const budget = page.getByLabel("Budget, $ a month");
  await budget.fill("20000");
  await choose(page, "Length: all", /^Long/);
  await expect(answer).toContainText("ExtractBench (LlamaIndex). Long.");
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

import { expect, test } from "./site";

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

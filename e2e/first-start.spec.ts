import { expect, fillRegistration, register, testAlone as test } from "./site";

// The first admin's link dies when any test makes an admin, so this needs a site of its own.
test("the published boards are there, and the printed link makes the admin", async ({
  page,
  unusedSite,
}) => {
  await page.goto("/");
  await expect(page.getByRole("table", { name: "Ranking" })).toContainText("Reducto");
  await expect(page.getByText("Finish setting up this site")).toHaveCount(0);

  await register(page, "early-bird");
  expect((await page.goto("/admin")).status()).toBe(404);
  await page.context().clearCookies();
  const link = /once: (\S+)/.exec(unusedSite.output())[1];
  await page.goto(link);
  await fillRegistration(page, "founder");
  await page.getByRole("button", { name: "Accept as founder" }).click();
  await expect(page.getByRole("heading", { name: "Admin", exact: true })).toBeVisible();
  await page.goto("/");
  await expect(page.getByText("Finish setting up this site")).toBeVisible();
  await page.goto(link);
  await expect(page.getByText("This link no longer works")).toBeVisible();
});

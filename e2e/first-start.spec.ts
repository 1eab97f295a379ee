import { newDatabase } from "../lib/testing/database";
import { startSite } from "../lib/testing/site";
import { expect, fillRegistration, register, test as shared } from "./site";

const test = shared.extend({
  /** The first admin's link dies when any test makes an admin, so this needs a site of its own. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  unusedSite: async ({}, use) => {
    const database = await newDatabase();
    const site = await startSite(database.env);
    await use(site);
    await site.stop();
    await database.remove();
  },
  baseURL: ({ unusedSite }, use) => use(unusedSite.url),
});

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

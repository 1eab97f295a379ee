import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { newDatabase } from "../lib/testing/database";
import { writeInvoices } from "../lib/testing/fixtures";
import { apiOf, cli, startSite } from "../lib/testing/site";

export const PASSWORD = "a long enough password";

export const test = base.extend({
  /** The site as it first starts, on an empty data folder. */
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const database = await newDatabase();
      const env = { ...database.env, EXTRACTBENCH_STARTER: "true", EXTRACTBENCH_RATE_FACTOR: "10" };
      const site = await startSite(env);
      const run = (...args) => cli({ ...env, NEXTAUTH_URL: site.url }, ...args);
      await use({
        ...site,
        run,
        folder: database.folder,
        api: async (name) => apiOf(site.url, await run("token", "--email", `${name}@example.com`)),
        importInvoices: (slug, documents) =>
          run("import", writeInvoices(join(database.folder, slug), documents), "--slug", slug),
      });
      await site.stop();
      await database.remove();
    },
    { scope: "worker", timeout: 180_000 },
  ],
  baseURL: ({ site }, use) => use(site.url),
  /** Any script error, or anything that the content security policy blocks, fails the test. */
  page: async ({ page, site }, use, info) => {
    const faults = [];
    const logged = site.output().length;
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on("dialog", (dialog) => dialog.accept());
    await use(page);
    if (info.status !== info.expectedStatus) console.error(site.output().slice(logged));
    expect(faults).toEqual([]);
  },
});

/** For a test that needs a site which no other has touched. */
export const testAlone = test.extend({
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

export { expect };

export async function fillRegistration(page, name) {
  const button = page.getByRole("button", { name: "Create account" });
  await expect(button).toBeEnabled();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(`${name}@example.com`);
  await page.getByLabel("Password").fill(PASSWORD);
  await button.click();
  await expect(page.getByRole("link", { name: "Account", exact: true })).toBeVisible();
}

export async function signIn(page, email, password = PASSWORD) {
  const button = page.getByRole("button", { name: "Sign in" });
  await expect(button).toBeEnabled();
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await button.click();
  await expect(page.getByRole("link", { name: "Account", exact: true })).toBeVisible();
}

/** The operator makes the account, and its owner sets a password by a link. */
async function signInAsAdmin(page, email, site) {
  await site.run("token", "--email", email, "--admin");
  await page.goto(await site.run("reset-link", "--email", email));
  const button = page.getByRole("button", { name: "Set the password" });
  await expect(button).toBeEnabled();
  await page.getByLabel("Password").fill(PASSWORD);
  await button.click();
  await signIn(page, email);
}

export async function register(page, name, site, { admin = false } = {}) {
  if (admin) return signInAsAdmin(page, `${name}@example.com`, site);
  await page.goto("/register");
  await fillRegistration(page, name);
}

export const jsonl = (content, name = "predictions.jsonl") => ({
  name,
  mimeType: "application/jsonl",
  buffer: Buffer.from(content),
});

/**
 * Uploads on the submit page, and ends on the submission's page once it is scored. Returns its id.
 */
export async function submit(page, slug, system, files, chooser = "Choose files") {
  await page.goto(`/benchmarks/${slug}/submit`);
  await page.getByLabel(chooser).setInputFiles(files);
  await page.getByLabel("System name").fill(system);
  await page.getByRole("button", { name: "Score it" }).click();
  await expect(page.locator("[data-metric=valueF1]")).toBeVisible({ timeout: 60_000 });
  return page.url().split("/").at(-1);
}

export async function publish(page) {
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByText("Published, at")).toBeVisible();
}

export const ranked = (page) =>
  page.getByRole("table", { name: "Ranking" }).getByRole("rowheader").getByRole("link");

export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

/** Follows a link whose page does not come until `meanwhile` is done. The focus stays where it is. */
export async function followSlowly(page, link, meanwhile) {
  const path = new URL(await link.getAttribute("href"), page.url()).pathname;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const hold = (route) => held.then(() => route.continue());
  await page.route((url) => url.pathname === path, hold, { times: 1 });
  await link.dispatchEvent("click");
  await meanwhile().finally(release);
}

export async function choose(page, menu, choice) {
  await page.getByRole("button", { name: menu }).click();
  await page.getByRole("menuitemradio", { name: choice }).click();
}

import { invoicePredictions, invoices } from "../lib/testing/fixtures";
import { downloaded, expect, ranked, test } from "./site";

test("a cited ranking outlasts new runs and a new version, and shows a withdrawal", async ({
  page,
  site,
}) => {
  await site.importInvoices("cited", invoices(24));
  const api = await site.api("cited-vendor");
  const publish = (system, accuracy, costUsd) =>
    api.submit(
      "cited",
      { system, publish: "true" },
      invoicePredictions({ seed: system, accuracy, costUsd }),
    );
  await publish("Kestrel", 0.8, 0.02);
  const { id } = await publish("Plover", 0.6, 0.01);
  const cite = async () => {
    await page.goto("/benchmarks/cited/domains/banking");
    await page.getByRole("button", { name: "Cite", exact: true }).click();
    await page.getByRole("button", { name: "Freeze and cite" }).click();
    await page.waitForURL(/\/cite\/\w+$/);
    return page.url();
  };
  const table = page.getByRole("table", { name: "Ranking" });
  const archive = () =>
    downloaded(page, () => page.getByRole("link", { name: "Download zip" }).click());

  // A button that looked ready before the scripts had run would swallow a click.
  await page.route("**/_next/static/**/*.js", (route) => route.abort());
  await page.goto("/benchmarks/cited");
  await expect(page.getByRole("button", { name: "Cite", exact: true })).toBeDisabled();
  await page.unrouteAll();

  const address = await cite();
  expect(await cite()).toBe(address);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("ranking: Banking");
  await expect(page.getByText("@misc{")).toContainText(`\\url{${address}}`);
  await expect(ranked(page)).toHaveText(["Kestrel", "Plover"]);
  await expect(page.locator("[data-system]")).toHaveCount(2);
  expect((await archive()).includes("predictions/2-plover.jsonl")).toBe(true);
  const before = await table.textContent();

  await publish("Osprey", 0.9, 0.05);
  await site.importInvoices("cited", invoices(30));
  await expect.poll(async () => (await api.json("/benchmarks/cited")).version).toBe(2);
  await page.getByRole("link", { name: "Today's ranking" }).click();
  await expect(ranked(page)).toHaveText(["Osprey", "Kestrel", "Plover"]);
  await page.goto(address);
  expect(await table.textContent()).toBe(before);

  await api.json(`/submissions/${id}`, { method: "PATCH", body: '{"published": false}' });
  await page.reload();
  await expect(table.getByRole("rowheader").last()).toHaveText("Withdrawn");
  await expect(ranked(page)).toHaveText(["Kestrel"]);
  expect(await page.content()).not.toMatch(/plover/i);
  expect((await archive()).includes("plover")).toBe(false);
});

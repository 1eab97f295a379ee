import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { choose, downloaded, expect, followSlowly, ranked, test } from "./site";
import { expectSteady } from "./sound";

test("the home page answers at once, in little HTML, and no label covers another", async ({
  page,
}) => {
  const response = await page.goto("/");
  expect((await response.body()).length).toBeLessThan(150_000);
  const { entries } = await (
    await page.request.get("/api/v1/benchmarks/llamaindex/leaderboard")
  ).json();
  await expect(ranked(page)).toHaveText(entries.map(({ system }) => system));
  await expect(page.getByRole("region", { name: "Highlights" })).toContainText(entries[0].system);
  await expect(page.locator("[data-label]").first()).toBeVisible();
  const boxes = await page
    .locator("[data-label]")
    .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  expect(boxes.length).toBeGreaterThan(3);
  expect(boxes.filter((a, at) => boxes.slice(at + 1).some((b) => overlap(a, b)))).toEqual([]);
});

test("search, columns, slices and ticks live in the address, and the export follows", async ({
  page,
}) => {
  await page.goto("/benchmarks/llamaindex");
  const first = await ranked(page).first().innerText();
  await page.getByLabel(`Compare ${first}`, { exact: true }).check();
  await page.getByLabel("Search systems").fill("reducto");
  await expect(ranked(page).first()).toHaveText(/Reducto/);
  await page.getByRole("button", { name: "Columns" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Page evidence" }).click();
  await expect(page.getByRole("columnheader", { name: "Page evidence" })).toBeVisible();
  await page.keyboard.press("Escape");
  await choose(page, "Length: all", /^Long/);
  await expect(page.getByRole("button", { name: /^Length: Long/ })).toBeVisible();
  await expect(page).toHaveURL(/ids=/);

  await page.reload();
  await expect(page.getByRole("button", { name: `Remove ${first}` })).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Page evidence" })).toBeVisible();
  await page.getByRole("button", { name: "Export" }).click();
  const csv = await downloaded(page, () => page.getByRole("menuitem", { name: "CSV" }).click());
  expect(String(csv).trim().split("\r\n").slice(1)).toEqual(
    (await ranked(page).allInnerTexts()).map((system) => expect.stringContaining(system)),
  );
});

test("a search that is still being typed does not undo a click on a link", async ({ page }) => {
  await page.goto("/benchmarks/llamaindex");
  await expect(page.getByRole("button", { name: "Columns" })).toBeEnabled();
  await followSlowly(page, page.getByRole("link", { name: "How scores are made" }), async () => {
    await page.getByLabel("Search systems").fill("reducto");
    await sleep(1000);
  });
  await expect(page).toHaveURL("/methods");
});

test("lifting Pro's time limit ranks it again", async ({ page }) => {
  await page.goto("/benchmarks/llamaindex-pro");
  const timed = await ranked(page).allInnerTexts();
  await choose(page, "Time limit: on", /however slow/);
  await expect(page.getByRole("button", { name: "Time limit: off" })).toBeVisible();
  expect(await ranked(page).allInnerTexts()).not.toEqual(timed);
});

test("on a phone a board opens on its date, its leaders and their prices", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  for (const path of ["/benchmarks/longlistbench", "/"]) {
    await page.goto(path);
    await expect(page.getByText(/ on \d+ \w+ 20\d\d/).first()).toBeInViewport();
    const prices = page.getByRole("table", { name: "Ranking" }).getByRole("cell", { name: /^\$/ });
    for (const at of [0, 1]) await expect(prices.nth(at)).toBeInViewport({ ratio: 0.99 });
    for (const name of ["Export", "Cite"]) {
      const button = page.getByRole("button", { name, exact: true });
      await expect(button).toBeEnabled();
      const { x, y, width } = await button.boundingBox();
      expect([y > 844, x + width <= 390]).toEqual([true, true]);
    }
  }
  await page.getByRole("link", { name: "Open weights" }).click();
  await expect(ranked(page).first()).toHaveText(/^Qwen/);
  await expect(ranked(page).filter({ hasText: "DeepSeek" })).toHaveCount(1);
});

test("on a phone a board stays in place though its table and its font come late", async ({
  page,
  site,
}) => {
  const stalling = createServer(async (request, response) => {
    const answer = await fetch(site.url + request.url);
    const body = Buffer.from(await answer.arrayBuffer());
    const stall = request.url === "/" ? body.indexOf(">Ranking</h2>") : 0;
    response.setHeader("content-type", answer.headers.get("content-type"));
    response.write(body.subarray(0, stall));
    if (stall) await sleep(1000);
    if (request.url.endsWith(".woff2")) await sleep(2000);
    response.end(body.subarray(stall));
  });
  await once(stalling.listen(0, "127.0.0.1"), "listening");
  await expectSteady(page, `http://127.0.0.1:${stalling.address().port}/`);
  await expect(ranked(page).first()).toBeInViewport();
  await expect(page.locator("head link[rel=preload][as=font]")).toHaveCount(1);
  await page.close();
  stalling.close();
});

test("a published table has drill-downs, and a buyer's needs go from tab to tab", async ({
  page,
}) => {
  await page.goto("/benchmarks/docubench?tag=feature:handwriting&volume=5000&target=99");
  const tabs = page.getByRole("navigation", { name: "Benchmark", exact: true });
  const hardest = page.getByRole("table", { name: "Hardest documents" });
  await expect(hardest.getByRole("rowheader")).toHaveCount(3);
  for (const name of ["Documents", "About", "Ranking"]) {
    await tabs.getByRole("link", { name }).click();
    await expect(tabs.getByRole("link", { name })).toHaveAttribute("aria-current", "page");
  }
  await expect(page).toHaveURL(/tag=feature:handwriting&volume=5000&target=99/);
});

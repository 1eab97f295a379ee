import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { seededRandom } from "../lib/random";
import { invoicePredictions } from "../lib/testing/fixtures";
import { apiOf } from "../lib/testing/site";
import { expect, register, test } from "./site";

const LOOKS = [
  { colorScheme: "light", width: 1440 },
  { colorScheme: "dark", width: 390 },
];

async function expectSound(page, path) {
  await page.goto(path, { waitUntil: "networkidle" });
  for (const { colorScheme, width } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect
      .soft(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${path} ${colorScheme}`,
      )
      .toEqual([]);
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth), {
        message: `${path} fits ${width} px`,
      })
      .toBeLessThanOrEqual(width);
  }
}

test("every page passes axe, light and wide, dark and narrow", async ({ page, site }) => {
  test.setTimeout(360_000);
  await register(page, "inspector", site, { admin: true });
  const [a, b] = (await apiOf(site.url).json("/benchmarks/starter/leaderboard")).entries
    .filter(({ standing }) => standing === "baseline")
    .map((entry) => entry.submissionId);
  const document = "id=finance/fund-holdings-01&cell=5";
  const queries = {
    "/benchmarks/starter/document": document,
    [`/submissions/${a}/document`]: document,
    "/compare": `ids=${a},${b}`,
    "/compare/document": `ids=${a},${b}&verdict=all&${document}`,
  };
  const routes = readdirSync("app", { recursive: true }).filter(
    (file) => file.endsWith("page.tsx") && !file.startsWith("_"),
  );
  const paths = routes.map(
    (file) =>
      `/${file}`
        .replace(/\/page.tsx$/, "")
        .replace("/systems/[slug]", "/systems/llamaextract-agentic-plus")
        .replace("[slug]", "starter")
        .replace("[id]", a)
        .replace("[domain]", "D6") || "/",
  );
  expect(paths.length).toBeGreaterThan(15);
  for (const path of [...paths, "/benchmarks/llamaindex", "/benchmarks/contextual", "/nowhere"])
    await expectSound(page, `${path}?${queries[path] ?? ""}`);
});

test("with 50 systems, every point has a label and none overlap", async ({ page, site }) => {
  await site.importInvoices("crowd");
  const api = await site.api("many");
  const random = seededRandom("crowd");
  await Promise.all(
    Array.from({ length: 50 }, (_, at) => {
      const predictions = invoicePredictions({
        seed: String(at),
        accuracy: 0.55 + 0.4 * random(),
        costUsd: 10 ** (-3 * random()),
      });
      return api.submit("crowd", { system: `Test system ${at}`, publish: "true" }, predictions);
    }),
  );
  await page.goto("/benchmarks/crowd");
  await expect(page.locator("[data-label]")).toHaveCount(50);
  const boxes = await page
    .locator("[data-label]")
    .evaluateAll((labels) =>
      labels
        .map((label) => label.getBBox())
        .map(({ x, y, width, height }) => ({ x, y, width, height })),
    );
  const overlap = (a, b) =>
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5 &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 1.5;
  expect(boxes.filter((a, at) => boxes.slice(at + 1).some((b) => overlap(a, b)))).toEqual([]);
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByText("31–50 of 50 systems")).toBeVisible();
  await expectSound(page, "/benchmarks/crowd");
});

import { choose, expect, testAlone as test } from "./site";

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

const ANSWERS = {
  "Best on others’ benchmarks": /Reducto Deep Extract.*beats \d+% of its rivals.*\d+ documents/,
  "Long lists": /Extend Max Context.*99\.2%.*45 documents · its own test/,
  Handwriting: /Too little is known.*only 3 such documents/,
  "Languages other than English": /DocuPipe Standard.*94\.4%.*25 documents · its own test/,
  "Open weights": /Qwen3\.8 Flash Next.*89\.9%.*370 documents/,
  Cheapest: /\$[\d.]+ per 1,000 pages.*370 documents/,
};

test("on a phone, each answer is within three taps of the home page", async ({ page }) => {
  let taps = 0;
  const tap = (target) => (taps++, target.tap());
  await page.goto("/", { waitUntil: "networkidle" });
  await tap(page.getByRole("button", { name: "Menu" }));
  await tap(page.getByRole("menuitem", { name: "All benchmarks" }));

  const winners = page.getByRole("list", { name: "Winners elsewhere" });
  await expect(winners).toBeInViewport();
  await expect(winners).toContainText(/LlamaExtract Agentic Plus.*ranked by no other publisher/);
  await expect(page.getByText(/The figures were published.*20\d\d/)).toBeInViewport();
  for (const [name, answer] of Object.entries(ANSWERS))
    await expect(page.getByRole("region", { name })).toContainText(answer);
  const chart = page.locator("#by-date");
  await expect(chart.locator("[data-system='Kimi K3']")).toBeAttached();
  const row = page.getByRole("row").filter({ hasText: /^Gemini 3\.5 Flash/ });
  await expect(row).toContainText(/79\.8%.*reasoning low.*73\.0%.*31\.1%/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await tap(row.getByRole("link", { name: "Gemini 3.5 Flash", exact: true }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Gemini 3.5 Flash");
  const boards = page.getByRole("list", { name: "Benchmarks" }).getByRole("heading");
  await expect(boards).toHaveText([/ExtractBench/, /DocuBench/, /LongArray/]);
  expect(taps).toBe(3);

  await page.goBack();
  await choose(page, "Benchmark: ExtractBench", "LongArray");
  await expect(chart.locator("[data-system]")).toHaveCount(4);
  await page.getByRole("link", { name: "All systems" }).tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Systems");
  await page.getByRole("searchbox", { name: "Search by name" }).fill("moonshot");
  await expect(page.getByRole("rowheader")).toHaveText([/Kimi K3.*open weights/, /Kimi-VL/]);
});

import AxeBuilder from "@axe-core/playwright";
import { expect } from "./site";

const LOOKS = [
  { colorScheme: "light", width: 1440 },
  { colorScheme: "dark", width: 390 },
];

const spilling = (cards) =>
  cards
    .filter((card) => getComputedStyle(card).overflowY === "visible")
    .filter((card) => card.scrollHeight > card.clientHeight + 4)
    .map((card) => card.textContent.slice(0, 60));

const MAX_SHIFT = 0.1;

/** All that the layout has shifted since the page began to load, which is at least its CLS. */
function shiftSoFar() {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer
    .takeRecords()
    .reduce((sum, entry) => sum + ("value" in entry ? Number(entry.value) : 0), 0);
}

/** A page is loaded on a phone, where a shift moves most. */
export async function expectSteady(page, path) {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(path, { waitUntil: "networkidle" });
  expect.soft(await page.evaluate(shiftSoFar), `${path} shifts`).toBeLessThan(MAX_SHIFT);
}

/**
 * A page passes axe and fits its width, and its cards hold their content. Without a path, it is the
 * page as it stands, once any link that was followed has loaded.
 */
export async function expectSound(page, wanted?) {
  await expect(page.getByRole("progressbar", { name: "Loading", exact: true })).toHaveCount(0);
  const path = wanted ?? page.url();
  const size = page.viewportSize();
  if (path !== page.url()) await expectSteady(page, path);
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
    await expect
      .poll(() => page.locator(".card").evaluateAll(spilling), {
        message: `${path} at ${width} px`,
      })
      .toEqual([]);
  }
  await page.setViewportSize(size);
}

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

/**
 * A page passes axe and fits its width, and its cards hold their content. Without a path, it is the
 * page as it stands.
 */
export async function expectSound(page, path = page.url()) {
  if (path !== page.url()) await page.goto(path, { waitUntil: "networkidle" });
  const size = page.viewportSize();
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

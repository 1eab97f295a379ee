import { withPdf } from "../lib/formats/disk/pdf";
import { apiOf } from "../lib/testing/site";
import {
  downloaded,
  expect,
  followSlowly,
  jsonl,
  publish,
  ranked,
  register,
  submit,
  test,
} from "./site";

/** The text that pdf.js finds under the middle of the gold box, as the box lies on the screen. */
async function textUnderGoldBox(page, site, document) {
  const canvas = page.locator("canvas[data-page]");
  await expect(page.locator("[data-box=gold]").first()).toBeVisible();
  const sheet = await canvas.boundingBox();
  const box = await page.locator("[data-box=gold]").first().boundingBox();
  const number = Number(await canvas.getAttribute("data-page"));
  const bytes = await (
    await apiOf(site.url).call(`/benchmarks/starter/pdf?document=${document}`)
  ).arrayBuffer();
  return withPdf(new Uint8Array(bytes), async (pdf) => {
    const source = await pdf.getPage(number);
    const viewport = source.getViewport({
      scale: sheet.width / source.getViewport({ scale: 1 }).width,
    });
    const [x, y] = viewport.convertToPdfPoint(
      box.x + box.width / 2 - sheet.x,
      box.y + box.height / 2 - sheet.y,
    );
    const holds = ({ transform: [a, b, , , left, bottom], width, height }) => {
      const size = Math.hypot(a, b);
      const along = ((x - left) * a + (y - bottom) * b) / size;
      const up = ((y - bottom) * a - (x - left) * b) / size;
      return along >= 0 && along <= width && up >= 0 && up <= height;
    };
    return {
      text: (await source.getTextContent()).items.find(holds)?.str,
      rotation: source.rotate,
      number,
    };
  });
}

test("a newcomer uploads the sample, sees its rank, and finds a box over the right words", async ({
  page,
  site,
}) => {
  await register(page, "newcomer");
  await page.goto("/benchmarks/starter/submit");
  const sample = await downloaded(page, () =>
    page.getByRole("link", { name: "A sample prediction file" }).click(),
  );
  const id = await submit(page, "starter", "My first run", jsonl(sample));
  await expect(page.getByText("it would take rank 1 of 4")).toBeVisible();
  await publish(page);
  await page.getByRole("link", { name: "the board" }).click();
  await expect(ranked(page)).toHaveText([
    "Text layer",
    "My first run",
    "First pages",
    "Labels only",
  ]);

  const document = "finance/fund-holdings-02";
  await page.goto(`/submissions/${id}/document?id=${document}`);
  await page.getByLabel("Search fields and values").fill("holdings[120].");
  const cell = page.locator('[data-path="holdings[120].issuer"]');
  await cell.click();
  const detail = page.getByRole("status", { name: "The chosen cell" });
  await expect(detail).toContainText(/cites the right words.*IoU\) (0\.[5-9]|1\.0)/);
  await expect(page.locator("[data-box=cited]")).toBeVisible();
  await expect(page.locator("canvas[data-page]")).not.toHaveAttribute("data-page", "1");
  const gold = await cell.innerText();
  expect((await textUnderGoldBox(page, site, document)).text).toBe(gold);

  await page.keyboard.press("ArrowRight");
  await expect(detail).toContainText("holdings[120].security_id");
  await page.locator('[data-box][title="holdings[121].issuer"]').click({ force: true });
  await expect(page).toHaveURL(/verdict=all&cell=/);
  await expect(detail).toContainText("holdings[121].issuer");
  await page.reload();
  await expect(detail).toContainText("holdings[121].issuer");
  await expect(page.getByRole("grid", { name: "Holdings" })).toBeFocused();

  const address = page.url();
  await followSlowly(page, page.getByRole("link", { name: "My first run" }), async () => {
    await page.keyboard.press("ArrowRight");
    await expect(detail).toContainText("holdings[121].security_id");
    await expect(page).not.toHaveURL(address);
  });
  await expect(page.locator("[data-metric=valueF1]")).toBeVisible();
  await page.goBack();
  await expect(detail).toContainText("holdings[121].security_id");

  await page.getByRole("textbox", { name: "Page" }).fill("");
  await expect(page.getByRole("textbox", { name: "Page" })).toHaveValue("");
  await page.getByLabel("Search the PDF").fill(gold);
  await expect(page.locator("[data-box=current-match]").first()).toBeVisible();
  await expect(page.locator("[data-text-layer]")).toContainText(gold);
});

test("boxes lie over their words on a rotated page", async ({ page, site }) => {
  const api = apiOf(site.url);
  const { documents } = await api.json("/benchmarks/starter/documents");
  let rotated = 0;
  for (const { id } of documents.filter(({ tags }) => tags.includes("perception:P1"))) {
    const bytes = new Uint8Array(
      await (await api.call(`/benchmarks/starter/pdf?document=${id}`)).arrayBuffer(),
    );
    if (!(await withPdf(bytes, async (pdf) => (await pdf.getPage(1)).rotate)) || rotated === 2)
      continue;
    const { rows } = await api.json(`/benchmarks/starter/cells?document=${id}&page=1`);
    const { index, gold } = rows.find(
      (row) => /^"[A-Z][a-z]+ /.test(row.gold.text) && row.gold.places.length === 1,
    );
    await page.goto(`/benchmarks/starter/document?id=${id}&cell=${index}`);
    const under = await textUnderGoldBox(page, site, id);
    if (under.text === undefined) continue;
    // A scan's text layer may hold each word apart.
    expect(under.text.split(" ").filter((word) => gold.text.includes(word))).toContainEqual(
      expect.stringMatching(/\w{3}/),
    );
    rotated++;
  }
  expect(rotated).toBeGreaterThan(0);
});

test("the rows that a list lacks are set apart", async ({ page, site }) => {
  const { entries } = await apiOf(site.url).json("/benchmarks/starter/leaderboard?q=first pages");
  await page.goto(
    `/submissions/${entries[0].submissionId}/document?id=finance/fund-holdings-03&verdict=omitted&search=holdings[200]`,
  );
  await expect(page.getByRole("rowheader", { name: "201 Missing" })).toBeVisible();
  await expect(page.getByRole("status", { name: "The chosen cell" })).toContainText(
    "The answer's list stops early",
  );
});

import { invoicePredictions } from "../lib/testing/fixtures";
import { choose, downloaded, expect, jsonl, publish, ranked, register, submit, test } from "./site";

const SHIPPER = invoicePredictions({
  seed: "a",
  accuracy: { shipping: 0.95, banking: 0.7 },
  costUsd: 0.2,
});
const BANKER = invoicePredictions({
  seed: "b",
  accuracy: { shipping: 0.5, banking: 0.9 },
  costUsd: 0.02,
});

test("register, upload, result, publish, board, domain, compare, export", async ({
  page,
  site,
}) => {
  await site.importInvoices("invoices");
  await register(page, "vendor");
  const id = await submit(page, "invoices", "Shipper", jsonl(SHIPPER));
  await expect(page.getByText("24 of 24 documents matched")).toBeVisible();
  await expect(page.getByText("Only you can see this")).toBeVisible();
  await publish(page);
  const { summary } = await (await page.request.get(`/api/v1/submissions/${id}`)).json();
  await expect(page.locator("[data-metric=valueF1]")).toHaveText(
    `${(100 * summary.valueF1).toFixed(1)}%`,
  );
  await expect(page.locator("[data-metric=costPerPage]")).toHaveText("$100");
  await submit(page, "invoices", "=Banker | <b>", jsonl(BANKER));
  await expect(page.getByText("it would take rank 2 of 2")).toBeVisible();
  await publish(page);

  await page.goto("/benchmarks/invoices");
  await expect(ranked(page)).toHaveText(["Shipper", "=Banker | <b>"]);
  await expect(page.locator("[data-label]")).toHaveText(["=Banker | <b>", "Shipper"]);
  await page.getByRole("link", { name: /1k.pages/ }).click();
  await expect(ranked(page)).toHaveText(["=Banker | <b>", "Shipper"]);

  await page.goto("/benchmarks/invoices");
  await choose(page, "Domain: all", "Banking");
  await expect(ranked(page)).toHaveText(["=Banker | <b>", "Shipper"]);
  await choose(page, "Length: all", "Long");
  await expect(page.getByText("Banking, Long: 4 documents. That is too few")).toBeVisible();
  await page.getByRole("button", { name: "Export" }).click();
  const csv = String(
    await downloaded(page, () => page.getByRole("menuitem", { name: "CSV" }).click()),
  );
  expect(csv.split("\r\n")[1]).toMatch(/^1,'=Banker \| <b>,\d+\.\d%,.*Banking, Long: 4 documents/);
  const svg = String(
    await downloaded(page, () => page.getByRole("button", { name: /chart as SVG/ }).click()),
  );
  expect(svg).toContain("=Banker | &lt;b&gt;</text>");
  expect(svg).toContain("Banking, Long: 4 documents.");
  expect(svg).not.toMatch(/var\(--|oklch/);
  expect(
    (await downloaded(page, () => page.getByRole("button", { name: /chart as PNG/ }).click()))
      .subarray(1, 4)
      .toString(),
  ).toBe("PNG");

  await page.goto("/benchmarks/invoices?budget=500&volume=10000&mix=Shipping:1,Banking:9");
  await expect(
    page.getByText(/most accurate system within \$500 .* is =Banker.*\$100 a month/),
  ).toBeVisible();
  await expect(ranked(page)).toHaveText(["=Banker | <b>", "Shipper"]);

  await page.goto("/benchmarks/invoices/slices");
  await page
    .getByRole("table", { name: "Accuracy by domain" })
    .getByRole("link", { name: "Shipping" })
    .click();
  await expect(page.getByRole("heading", { name: "Hardest documents" })).toBeVisible();
  await expect(ranked(page)).toHaveText(["Shipper", "=Banker | <b>"]);
  await page.getByLabel("Compare Shipper").check();
  await page.getByLabel("Compare =Banker").check();
  await page.getByRole("link", { name: "Compare 2" }).click();
  await expect(
    page.getByText(/Shipper is \d+\.\d points ahead of =Banker .*Shipping.*unlikely to be chance/),
  ).toBeVisible();
  await expect(page.getByText("12 won")).toBeVisible();
  await page
    .getByRole("table", { name: "Documents by disagreement" })
    .getByRole("rowheader")
    .getByRole("link")
    .first()
    .click();
  await expect(page.getByRole("status", { name: "The chosen cell" })).toContainText(
    /(wrong|omitted).*correct/,
  );
  await expect(page.getByText("This document came without a PDF")).toBeVisible();

  await page.goto("/benchmarks/invoices");
  await page.getByRole("link", { name: "the run of Shipper" }).click();
  await page
    .getByRole("table", { name: "Worst fields" })
    .getByRole("link", { name: "lines[].amount" })
    .click();
  await expect(page.getByRole("table", { name: "Mistakes" }).getByRole("row").nth(1)).toContainText(
    /lines\[\d]\.amount/,
  );
});

test("a stranger cannot see a private submission", async ({ page, browser, site }) => {
  await site.importInvoices("quiet");
  await register(page, "shy");
  const id = await submit(page, "quiet", "Secret system", jsonl(SHIPPER));
  const stranger = await (await browser.newContext({ baseURL: site.url })).newPage();
  const paths = [
    `/submissions/${id}`,
    `/submissions/${id}/document?id=shipping/invoice-0`,
    `/submissions/${id}/preview.png`,
    `/api/v1/submissions/${id}`,
    `/api/v1/submissions/${id}/badge.svg`,
  ];
  async function expectHidden() {
    for (const path of paths) {
      const response = await stranger.request.get(path);
      expect(response.status(), path).toBe(404);
      expect(await response.text()).not.toContain("Secret system");
    }
    await stranger.goto("/benchmarks/quiet");
    await expect(stranger.getByText("No run is ranked here yet")).toBeVisible();
  }
  await expectHidden();
  await register(stranger, "nosy");
  await expectHidden();
  await publish(page);
  for (const path of paths) expect((await stranger.request.get(path)).status(), path).toBe(200);
  await page.getByRole("button", { name: "Withdraw" }).click();
  await expect(page.getByText("Only you can see this")).toBeVisible();
  await expectHidden();
});

test("bad files are explained before anything is scored", async ({ page, site }) => {
  await site.importInvoices("picky");
  await register(page, "hasty");
  await page.goto("/benchmarks/picky/submit");
  const chooser = page.getByLabel("Choose files");
  await chooser.setInputFiles(jsonl(Buffer.from(`\uFEFF${SHIPPER}`, "utf16le")));
  await expect(page.getByRole("alert").filter({ hasText: "UTF-16" })).toBeVisible();

  const inPixels = SHIPPER.replaceAll("[0.1,0.1,0.3,0.02]", "[60,80,180,16]")
    .trim()
    .split("\n")
    .slice(2)
    .join("\n");
  await chooser.setInputFiles([
    jsonl(inPixels),
    jsonl('{"vendor": "x",', "invoice-0.json"),
    jsonl("{}", "invoyce-1.json"),
  ]);
  await expect(page.getByText("23 of 24 documents matched.")).toBeVisible();
  const problems = page.getByRole("list", { name: "Problems" });
  for (const text of ["Boxes are in pixels", "cut off", 'The nearest id is "banking/invoice-1"'])
    await expect(problems).toContainText(text);
  await page.getByLabel("System name").fill("Hasty");
  await page.getByRole("button", { name: "Score it" }).click();
  await expect(page.getByRole("rowheader", { name: "cannot be read (cut off)" })).toBeVisible();
  await expect(page.getByText("3 problems in the files")).toBeVisible();
});

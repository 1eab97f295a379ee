import { PDFDocument } from "@cantoo/pdf-lib";
import { writeFiles } from "../lib/testing/write-files";
import { downloaded, expect, ranked, register } from "./site";
import { expectSound } from "./sound";
import { STAND_IN_KEY, testWithProviders, tick } from "./with-providers";

const test = testWithProviders();

const INVOICES = ["Di Park", "Acme Ltd", "Nord AS", "Kite Inc"].map((customer, at) => ({
  id: `invoice-${at}`,
  truth: { customer, total: 3689.98 + at },
}));

const folderWith = (files) =>
  writeFiles(test.info().outputPath(Object.keys(files).at(-1).replace(/\W/g, "-")), files);

async function documents() {
  const files = {};
  for (const { id, truth } of INVOICES) {
    const pdf = await PDFDocument.create();
    const text = `${truth.customer} owes ${truth.total}, or about ${Math.round(truth.total)}`;
    pdf.addPage().drawText(text, { x: 60, y: 700 });
    files[`${id}.pdf`] = Buffer.from(await pdf.save());
  }
  return files;
}

/** Each vendor's answers as it would save them. */
const VENDORS = {
  shouty: ({ customer, total }) => ({ customer: customer.toUpperCase(), total: String(total) }),
  rounder: ({ customer, total }, at) => ({
    data: { customer, total: at ? Math.round(total) : total },
  }),
  lazy: ({ total }, at) => ({ total: at ? Math.round(total) : total }),
};

async function addOutputs(page) {
  const files = Object.entries(VENDORS).flatMap(([vendor, answer]) =>
    INVOICES.map(({ id, truth }, at) => [`${vendor}/${id}.json`, answer(truth, at)]),
  );
  await page.getByRole("link", { name: "Next: Systems" }).click();
  await page.getByLabel("Choose a folder").setInputFiles(folderWith(Object.fromEntries(files)));
  await expect(page.getByText("Answers for 4 of 4 documents")).toHaveCount(3);
  await expectSound(page);
  await page.getByLabel("Dollars a page").first().fill("0.02");
  await page.getByRole("button", { name: "Add 3 systems" }).click();
}

const step = (page, name) =>
  page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name }).click();

const tab = (page, name) =>
  page.getByRole("navigation", { name: "Benchmark" }).getByRole("link", { name }).click();

test("a buyer with a sheet of ground truth compares three vendors, shares it and deletes it", async ({
  page,
  browser,
  site,
}) => {
  await register(page, "buyer");
  await page.getByRole("link", { name: "Test your documents" }).click();
  await expect(page.getByText("this site’s admins can see it")).toBeVisible();
  const sheet = [
    "File,Customer,Total",
    ...INVOICES.map(({ id, truth }) => `${id}.pdf,${truth.customer},${truth.total}`),
  ];
  await page
    .getByLabel("Choose a folder")
    .setInputFiles(folderWith({ ...(await documents()), "checked.csv": sheet.join("\r\n") }));
  await page.getByRole("button", { name: /checked.csv as ground truth/ }).click();
  const understood = page.getByRole("region", { name: "What was understood" });
  await expect(understood).toContainText(
    /4 documents, 4 pages.*2 fields, from checked.csv.*Found for 4 of 4/s,
  );
  await expectSound(page);
  await page.getByLabel("Name", { exact: true }).fill("Our invoices");
  await page.getByRole("button", { name: "Make the benchmark" }).click();
  await addOutputs(page);
  await expect(ranked(page)).toHaveText(["shouty", "rounder", "lazy"]);
  await expect(page.getByRole("main")).not.toContainText(/self-submitted|publish/i);
  const address = page.url();

  await step(page, "Fields");
  await page.getByLabel("Name of customer").fill("Client");
  await page.getByRole("link", { name: "What counts as right" }).click();
  await page.getByLabel("What counts as right for client").selectOption("Exact");
  await page.getByLabel("Largest difference for total").fill("0.05");
  await page.getByLabel("total is critical").check();
  await page.getByRole("button", { name: "Show what would change" }).click();
  await expect(page.getByRole("row", { name: "rounder" })).toContainText("2 → 1");
  await expect(page.getByText("This will rename customer to client.")).toBeVisible();
  await expectSound(page);
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page.getByText("The fields are saved.")).toBeVisible();
  await tab(page, "Ranking");
  await expect(ranked(page)).toHaveText(["rounder", "lazy", "shouty"]);
  await expect(page.getByRole("columnheader", { name: "Critical fields" })).toBeVisible();

  await tab(page, "Accuracy by field");
  await expect(page.getByRole("row", { name: "client" })).toContainText("100.00.00.0");
  await expectSound(page);
  await step(page, "Decide");
  await expect(page.getByRole("main")).toContainText("lazy");

  await page.goto("/account");
  await expect(page.getByRole("rowheader", { name: /Members only/ })).toHaveCount(3);
  await page.goBack();

  await tab(page, "Manage");
  await expect(page.getByRole("button", { name: "Plan a public copy" })).toHaveCount(0);
  await page.getByRole("button", { name: "Make an invitation link" }).click();
  const invitation = await page.locator("pre", { hasText: "/join" }).innerText();
  const colleague = await (await browser.newContext({ baseURL: site.url })).newPage();
  await register(colleague, "purchaser");
  expect((await colleague.request.get(address)).status()).toBe(404);
  await colleague.goto(invitation);
  await colleague.getByRole("main").getByRole("button").click();
  await expect(ranked(colleague)).toHaveCount(3);

  const zip = await downloaded(page, () =>
    page.getByRole("link", { name: "Export everything" }).click(),
  );
  for (const name of ["ranking.csv", "benchmark/invoice-0.pdf", "outputs/lazy/"])
    expect(zip.includes(name), name).toBe(true);
  await page.getByLabel(/to confirm/).fill(address.split("/").at(-1));
  await page.getByRole("button", { name: "Delete this benchmark" }).click();
  await expect(page).toHaveURL(/\/test$/);
  expect((await colleague.request.get(address)).status()).toBe(404);
});

const FIELDS = `What we need from each invoice

Field name,Format,Notes,One per line?
Customer,Text,Who owes the money,
Total,$,,
Item,Text,,Y
Qty,Number,,Y`;

test("documents, a sheet of fields and keys end in a printed recommendation, with no JSON", async ({
  page,
  site,
}) => {
  const pdfs = await documents();
  site.play.answer = ({ provider, file }) => {
    const at = Object.values(pdfs).findIndex((pdf) => file.equals(pdf));
    const { customer, total } = INVOICES[at].truth;
    const isRounded = provider === "openai" && at > 0;
    const line_items = [{ item: "Bolts", qty: at + 1 }];
    return { customer, total: isRounded ? Math.round(total) : total, line_items };
  };
  const main = page.getByRole("main");
  const steps = page.getByRole("navigation", { name: "Steps" });
  async function expectPlainPage() {
    expect(await main.innerText()).not.toMatch(/\{\s*"|":\s|BibTeX|LaTeX/);
    await expectSound(page);
  }

  await register(page, "operations");
  await page.goto("/test");
  await page.getByLabel("Choose a folder").setInputFiles(folderWith(pdfs));
  await page.getByLabel("Name", { exact: true }).fill("Our invoices");
  await page.getByRole("button", { name: "Make the benchmark" }).click();
  await expect(steps).toContainText("4 documents, 4 pages");
  await expect(page.getByRole("navigation", { name: "Benchmark" })).toHaveText("Manage");

  const sheet = { name: "Book1.csv", mimeType: "text/csv", buffer: Buffer.from(FIELDS) };
  await page.getByLabel("Choose a file").setInputFiles(sheet);
  await expect(page.getByLabel("Qty repeats as line items")).toBeChecked();
  await expect(page.getByLabel("Type of Total")).toHaveValue("number");
  await step(page, "3 Systems");
  await page.getByRole("link", { name: "Save or undo them" }).click();
  await expect(page.getByLabel("Description of Customer")).toHaveValue("Who owes the money");
  await expectPlainPage();
  await page.getByRole("button", { name: "Save the fields" }).click();
  await expect(steps).toContainText("4 fields");

  await page.getByRole("link", { name: "Next: Systems" }).click();
  await tick(page, "GPT-5.5", "OpenAI", STAND_IN_KEY);
  await tick(page, "Reducto Standard", "Reducto", STAND_IN_KEY);
  await page.getByRole("button", { name: "Run all 4" }).click();
  await expect(steps).toContainText("2 systems");
  await expectPlainPage();

  await page.getByRole("link", { name: "Next: Check the answers" }).click();
  const progress = page.getByRole("region", { name: "Progress" });
  async function sideWith(system) {
    const choices = page.getByRole("list", { name: "Choices" }).getByRole("listitem");
    const choice = choices.filter({ hasText: system });
    await expect(choice.getByRole("button")).toBeEnabled();
    await page.keyboard.press(await choice.locator("kbd").innerText());
  }
  await expect(page.locator("[data-box^=found]").first()).toBeVisible();
  await expectPlainPage();
  await sideWith("GPT-5.5");
  await expect(progress).toContainText("1 question answered");
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await page.keyboard.press("u");
  await expect(progress).not.toContainText("answered");
  await page.getByLabel("Let this answer settle 2 more values like it").check();
  await sideWith("Reducto Standard");
  await page.getByRole("button", { name: "Go on to decide" }).click();

  const advice = page.getByRole("region", { name: "Recommendation" });
  await page.getByLabel("Minutes a document").fill("6");
  await page.getByLabel("Wage, $ an hour").fill("24");
  await page.getByLabel("$ that an error costs").fill("5");
  await expect(advice).toContainText(/Choose Reducto Standard.*By hand it costs/s);
  await expect(steps.getByRole("img", { name: "Done:" })).toHaveCount(4);
  await expectPlainPage();
  await page.emulateMedia({ media: "print" });
  await expect(advice).toBeVisible();
  await expect(steps).toBeHidden();
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length).toBeLessThan(3);
  await page.emulateMedia({ media: "screen" });

  // What the systems agreed on can be checked, and corrected, afterwards.
  await tab(page, "Ranking");
  await page.getByRole("link", { name: "Check a random sample" }).click();
  await expect(page.getByRole("button", { name: "It is right" })).toBeEnabled();
  await page.keyboard.press("1");
  await expect(page.getByText("1 checked, 0 wrong")).toBeVisible();
  await page.getByRole("link", { name: "All values" }).click();
  await expectSound(page);
  const customer = page.getByLabel("customer", { exact: true });
  await customer.fill("Di Parker");
  await page.getByLabel("Document", { exact: true }).selectOption("invoice-1");
  await expect(customer).toHaveValue(/Acme Ltd/i);
  await page.getByLabel("total", { exact: true }).fill("$3,690.98");
  await expect(page.getByText("2 corrections in 2 documents")).toBeVisible();
  await page.getByRole("button", { name: "Show what would change" }).click();
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page.getByText("Saved as a new version.")).toBeVisible();
  await tab(page, "Ranking");
  await expect(
    page.getByRole("link", { name: "93.8%: the run of Reducto Standard" }),
  ).toBeVisible();
});

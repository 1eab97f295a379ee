import { PDFDocument } from "@cantoo/pdf-lib";
import { writeFiles } from "../lib/testing/write-files";
import { downloaded, expect, ranked, register, test } from "./site";
import { expectSound } from "./sound";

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

async function addOutputs(page, vendors) {
  const files = vendors.flatMap((vendor) =>
    INVOICES.map(({ id, truth }, at) => [`${vendor}/${id}.json`, VENDORS[vendor](truth, at)]),
  );
  await page.getByRole("link", { name: "Next: Systems" }).click();
  await expect(page).toHaveURL(/outputs$/);
  await page.getByLabel("Choose a folder").setInputFiles(folderWith(Object.fromEntries(files)));
  await expect(page.getByText("Answers for 4 of 4 documents")).toHaveCount(vendors.length);
  if (vendors.length > 2) await expectSound(page);
  await page.getByLabel("Dollars a page").first().fill("0.02");
  await page.getByRole("button", { name: `Add ${vendors.length} systems` }).click();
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
  await addOutputs(page, ["shouty", "rounder", "lazy"]);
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

test("a buyer with no ground truth drafts it from two vendors, and settles it by keyboard", async ({
  page,
}) => {
  await register(page, "drafter");
  await page.goto("/test");
  await page
    .getByLabel("Choose a folder")
    .setInputFiles(folderWith({ ...(await documents()), "example.json": INVOICES[0].truth }));
  await expect(page.getByText("you will check only what the systems disagree on")).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill("Unlabelled");
  await page.getByRole("button", { name: "Make the benchmark" }).click();
  await addOutputs(page, ["shouty", "rounder"]);
  await page.getByRole("button", { name: "Draft the ground truth" }).click();

  const open = page.locator("[data-count=open]");
  async function sideWith(vendor, left) {
    const choice = page
      .getByRole("list", { name: "Choices" })
      .getByRole("listitem")
      .filter({ hasText: vendor });
    await expect(choice.getByRole("button")).toBeEnabled();
    await page.keyboard.press(await choice.locator("kbd").innerText());
    await expect(open).toHaveText(String(left));
  }
  await expect(page.locator("[data-count=decisive]")).toHaveText("3");
  await expect(page.locator("[data-box^=found]").first()).toBeVisible();
  await expectSound(page);
  await sideWith("rounder", 2);
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await page.keyboard.press("u");
  await expect(open).toHaveText("3");
  await sideWith("shouty", 2);
  await sideWith("shouty", 1);
  await expect(page.getByText("You can stop here.")).toBeVisible();
  await sideWith("shouty", 0);
  await page.getByRole("button", { name: "Update the scores with 3 decisions" }).click();
  await expect(page.getByRole("row", { name: "rounder" })).toContainText("62.5%");
  await expectSound(page);
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(ranked(page)).toHaveText(["shouty", "rounder"]);
  await expect(page.getByRole("link", { name: "62.5%: the run of rounder" })).toBeVisible();

  await expect(page.getByText("Values on which they all agreed are unchecked")).toBeVisible();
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
  await expect(page.getByRole("link", { name: "87.5%: the run of shouty" })).toBeVisible();
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import yazl from "yazl";
import { listPath } from "../lib/formats/disk/files";
import { invoicePredictions, invoices, writeInvoices } from "../lib/testing/fixtures";
import { expect, fillRegistration, jsonl, ranked, register, submit, test } from "./site";

test("a flagged cell is corrected, a version is made, and the board changes", async ({
  page,
  site,
}) => {
  const truth = invoices(2);
  const faulty = structuredClone(truth);
  faulty[0].gold.vendor = "A slip of the pen";
  await site.importInvoices("faulty", faulty);
  const misreadTotal = (total) => [truth[0], { ...truth[1], gold: { ...truth[1].gold, total } }];
  const runs = {
    Parrot: faulty.with(1, misreadTotal(1)[1]),
    Reader: misreadTotal(2),
    Scribe: misreadTotal(3),
    Clerk: misreadTotal(4),
  };
  const apis = await Promise.all(Object.keys(runs).map((system) => site.api(system.toLowerCase())));
  for (const [at, [system, documents]] of Object.entries(runs).entries()) {
    await apis[at].submit(
      "faulty",
      { system, publish: "true" },
      invoicePredictions({ seed: system, accuracy: 1 }, documents),
    );
  }
  await register(page, "keeper", site, { admin: true });
  await page.goto("/benchmarks/faulty");
  await expect(ranked(page)).toHaveText(["Parrot", "Reader", "Scribe", "Clerk"]);

  await page.getByRole("link", { name: "Ground truth" }).click();
  await page.getByRole("button", { name: "Look for faults by agreement" }).click();
  const candidates = page.getByRole("list", { name: "Choices" }).getByRole("listitem");
  await expect(candidates).toHaveText([
    /GOLDEN vendor 0.*Clerk, Reader, Scribe/,
    /A slip of the pen.*The ground truth so far.*Parrot/,
  ]);
  await expect(candidates.first().getByRole("button")).toBeEnabled();
  await page.keyboard.press("1");
  await expect(page.getByText("No question waits for you")).toBeVisible();
  await page.getByRole("button", { name: "Update the scores with 1 decision" }).click();
  await expect(page.getByRole("list", { name: "Decisions" })).toContainText(
    /vendor.*A slip of the pen.*keeper: set "GOLDEN vendor 0"/,
  );
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page).toHaveURL(/faulty$/);
  await page.goto("/benchmarks/faulty/about");
  await expect(page.getByRole("listitem").filter({ hasText: "Version 2" })).toContainText(
    /Current.*vendor: value "A slip of the pen" "GOLDEN vendor 0"/s,
  );

  await page.goto("/benchmarks/faulty");
  await expect(ranked(page)).toHaveText(["Reader", "Scribe", "Clerk", "Parrot"]);
  await page.goto("/benchmarks/faulty?version=1");
  await expect(ranked(page).first()).toHaveText("Parrot");
  await page.goto("/benchmarks/faulty/document?id=shipping/invoice-0&cell=0");
  await expect(page.getByRole("status", { name: "The chosen cell" })).toContainText(
    "verified by keeper",
  );
});

test("a reported cell gets a typed value and a drawn box", async ({ page, site }) => {
  const folder = join(site.folder, "boxed");
  await site.run("generate", folder, "--seed", "5", "--documents", "1");
  await site.run("import", folder, "--slug", "boxed");
  await register(page, "corrector", site, { admin: true });
  await page.goto("/benchmarks/boxed/documents");
  await page.getByRole("table", { name: "Documents" }).getByRole("link").click();
  await page.getByRole("button", { name: "Fund name" }).click();
  const documentUrl = page.url();
  await page.getByText("Report a fault in the ground truth").click();
  await page.getByLabel("What is wrong").fill("The name is incomplete");
  await page.getByRole("button", { name: "Report", exact: true }).click();
  await expect(page.getByText("It is in the reviewers' queue")).toBeVisible();

  await page.goto("/benchmarks/boxed/truth");
  await expect(page.getByText("corrector: The name is incomplete")).toBeVisible();
  await page.getByLabel("Your reason").fill("It is on the cover");
  await page.getByRole("heading", { name: "Is this value right?" }).click();
  const sheet = await page.locator("canvas[data-page]").boundingBox();
  await page.keyboard.press("d");
  await expect(page.locator("[data-drawing]")).toBeVisible();
  await page.mouse.move(sheet.x + sheet.width * 0.2, sheet.y + sheet.height * 0.1);
  await page.mouse.down();
  await page.mouse.move(sheet.x + sheet.width * 0.6, sheet.y + sheet.height * 0.15);
  await page.mouse.up();
  await page.keyboard.press("t");
  await page.getByLabel("The right value").fill("2024 Fund");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Update the scores with 1 decision" }).click();
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page).toHaveURL(/boxed$/);
  await page.goto("/account");
  await expect(page.getByRole("main")).toContainText(/corrected in version 2.*It is on the cover/);

  const id = new URL(documentUrl).searchParams.get("id");
  const { rows } = await (
    await page.request.get(`/api/v1/benchmarks/boxed/cells?document=${id}&search=fund_name`)
  ).json();
  expect(rows[0].gold).toMatchObject({
    text: '"2024 Fund"',
    places: [{ page: 1, bbox: [0.2, 0.1, 0.4, 0.05].map((share) => expect.closeTo(share, 2)) }],
  });
});

test("an admin hosts a private benchmark, and an invited member submits to it", async ({
  page,
  browser,
  site,
}) => {
  const zip = new yazl.ZipFile();
  for (const { name, path } of await listPath(writeInvoices(join(site.folder, "ours"))))
    zip.addBuffer(readFileSync(path), `ours/${name}`);
  zip.end();
  await register(page, "host", site, { admin: true });
  await page.goto("/admin");
  const form = page.locator("form").filter({ hasText: "Zip file" });
  await expect(form.getByRole("button", { name: "Upload and see the plan" })).toBeEnabled();
  await form
    .getByLabel("Zip file")
    .setInputFiles(jsonl(Buffer.concat(await zip.outputStream.toArray()), "ours.zip"));
  await form.getByLabel("Name").fill("Our own");
  await expect(form.getByLabel("Address")).toHaveValue("our-own");
  await form.getByLabel("Address").fill("ours");
  await form.getByLabel("Name").fill("Our own invoices");
  await form.getByLabel("Members only").check();
  await form.getByRole("button", { name: "Upload and see the plan" }).click();
  await expect(page.getByText("This will make a members-only benchmark and add 24")).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("An import of Our own invoices");
  await page.getByRole("button", { name: "Import it" }).click();
  await page.getByRole("link", { name: "Manage" }).click();
  await page.getByRole("button", { name: "Make an invitation link" }).click();
  const link = await page.getByRole("status").locator("code").innerText();

  const guest = await (await browser.newContext({ baseURL: site.url })).newPage();
  expect((await guest.goto("/benchmarks/ours")).status()).toBe(404);
  expect(await (await guest.goto("/")).text()).not.toContain("Our own invoices");
  await guest.goto(link);
  await fillRegistration(guest, "colleague");
  await guest.getByRole("button", { name: "Accept as colleague" }).click();
  await expect(guest.getByRole("heading", { name: /^Our own invoices/ })).toBeVisible();
  await submit(guest, "ours", "In house", jsonl(invoicePredictions({ seed: "c", accuracy: 0.8 })));
});

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { pdfOf } from "../lib/extractors/testing/pdf";
import { expect, ranked, register } from "./site";
import { expectSound } from "./sound";
import { STAND_IN_KEY, testWithProviders, tick } from "./with-providers";

const test = testWithProviders();

const CUSTOMERS = ["Di Park", "Acme Ltd", "Nord AS", "Kite Inc"];
const SCHEMA = {
  type: "object",
  properties: { id: { type: "string" }, customer: { type: "string" }, total: { type: "number" } },
};
const truthOf = (at) => ({ id: `INV-${at}`, customer: CUSTOMERS[at], total: 100.5 + at });

/** Each makes mistakes of its own, so that the other two outvote it. */
const SYSTEMS = {
  reducto: (truth) => truth,
  openai: (truth, at) => (at ? truth : { ...truth, total: 7 }),
  extend: (truth) => ({ ...truth, customer: "Unknown" }),
};

async function makeBenchmark({ request }, pdfs) {
  const multipart = new FormData();
  multipart.set("name", "Our invoices");
  multipart.append("file", new File([JSON.stringify(SCHEMA)], "schema.json"));
  pdfs.forEach((pdf, at) => multipart.append("file", new File([pdf], `invoice-${at}.pdf`)));
  const headers = { "sec-fetch-site": "same-origin" };
  const { slug } = await (await request.post("/api/v1/benchmarks", { multipart, headers })).json();
  await expect.poll(async () => (await request.get(`/api/v1/benchmarks/${slug}`)).ok()).toBe(true);
  return slug;
}

/** A backup's rows, with each column of bytes as it was before it was compressed. */
function textOfBackup(path) {
  return String(gunzipSync(readFileSync(path))).replace(/\\\\x([\da-f]+)/g, (_, hex) => {
    const bytes = Buffer.from(hex, "hex");
    try {
      return String(brotliDecompressSync(bytes));
    } catch {
      return bytes.toString("latin1");
    }
  });
}

function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true }).filter((name) => {
    const path = join(folder, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(text);
  });
}

test("documents and a schema become a ranking of a model and two services, through a kill", async ({
  page,
  site,
}) => {
  const pdfs = await Promise.all(CUSTOMERS.map((customer) => pdfOf(`Invoice to ${customer}`)));
  const placeOf = (file) => pdfs.findIndex((pdf) => file.equals(pdf));
  site.play.answer = ({ provider, file }) =>
    SYSTEMS[provider](truthOf(placeOf(file)), placeOf(file));
  await register(page, "buyer");
  const slug = await makeBenchmark(page, pdfs);

  await page.goto(`/benchmarks/${slug}/outputs`);
  await tick(page, "GPT-5.5", "OpenAI", STAND_IN_KEY);
  await tick(page, "Reducto Standard", "Reducto", STAND_IN_KEY);
  await page.getByLabel("Save my Reducto key").check();
  await tick(page, "Extend Performance", "Extend", STAND_IN_KEY);
  const bill = page.getByRole("region", { name: "The bill" });
  await expect(bill).toContainText(/3 systems on 4 documents.*sent to OpenAI.*Reducto.*Extend/s);
  await bill.getByLabel("Spend no more than").fill("25");
  await bill.getByRole("button", { name: "Try one document first" }).click();
  const answers = page.getByRole("table", { name: "Answers side by side" });
  await expect(answers.getByRole("row", { name: "customer" }).getByRole("cell")).toHaveText([
    "Acme Ltd",
    "Acme Ltd",
    "Unknown",
  ]);
  await expectSound(page);

  // The site dies while each service has three paid jobs that it has not handed over.
  site.play.isSlow = true;
  await bill.getByRole("button", { name: "Run the other 3" }).click();
  const runs = page.getByRole("list", { name: "Runs" });
  await expect(runs.getByRole("link", { name: "GPT-5.5" })).toBeVisible();
  await expect.poll(() => site.providers.bought.length).toBe(12);
  await page.goto("about:blank");
  const backup = join(site.folder, "backup");
  await site.run("backup", backup);
  await site.killAndRestart();
  site.play.isSlow = false;

  await page.goto(`/benchmarks/${slug}/outputs`);
  await expect(runs.getByText("4 of 4 documents answered")).toHaveCount(3, { timeout: 30_000 });
  await expect(runs.getByRole("link")).toHaveCount(3);
  const reducto = await runs.getByRole("link", { name: "Reducto" }).getAttribute("href");
  expect(site.providers.bought).toHaveLength(12);
  for (const name of ["reducto", "extend"]) {
    const { files, removed } = site.providers.services[name];
    expect(removed).toEqual(expect.arrayContaining([...files.keys()]));
  }
  await page.goto(`/benchmarks/${slug}/truth`);
  // This page drafts the ground truth from the answers, unasked.
  await expect(
    page.getByRole("navigation", { name: "Benchmark" }).getByText("Ranking"),
  ).toBeVisible({ timeout: 60_000 });
  await expect(async () => {
    await page.goto(`/benchmarks/${slug}`);
    await expect(ranked(page)).toHaveText(["Reducto Standard", "GPT-5.5", "Extend Performance"], {
      timeout: 1000,
    });
  }).toPass();
  await expect(page.getByRole("table", { name: "Ranking" }).getByText("Run here")).toHaveCount(3);
  await page.goto(reducto);
  await expect(page.locator("#receipt")).toContainText(/reducto:standard.*4 sent/s);

  await page.goto("/account");
  await expect(page.getByRole("row", { name: "Reducto" }).last()).toContainText("6789");
  const saved = textOfBackup(backup);
  expect(saved).toMatch(/^SavedKey\t.*^PaidAnswer\t|^PaidAnswer\t.*^SavedKey\t/ms);
  const secret = readFileSync(join(site.folder, "data", "key-secret"), "utf8");
  const places = { page: await page.content(), log: site.output(), backup: saved };
  for (const [place, text] of Object.entries(places))
    expect([place, text.includes(STAND_IN_KEY), text.includes(secret)]).toEqual([
      place,
      false,
      false,
    ]);
  expect(filesHolding(join(site.folder, "data"), STAND_IN_KEY)).toEqual([]);
});

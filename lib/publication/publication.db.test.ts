import { parseFeed } from "htmlparser2";
import { beforeAll, expect, test } from "vitest";
import { readSiteProfile, saveSiteProfile, siteProfileStamp } from "../accounts/site-profile";
import { OPERATOR } from "../accounts/viewer";
import { setVisibility } from "../benchmarks/manage";
import { editProduct, groupSystem } from "../benchmarks/products/edit";
import { findProduct } from "../benchmarks/products/find";
import { reportedTableOf } from "../benchmarks/reported";
import { previewTable } from "../changes/preview-table";
import { db } from "../store/client";
import { makeChange } from "../changes/make";
import { citeQuerySchema, createCitation } from "../citations/create";
import { readCitation } from "../citations/read";
import { bibtexOf, plainReference } from "../citations/reference";
import { changeSubmission, deleteSubmission } from "../submissions/change";
import { moderateSubmission } from "../submissions/moderate";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../testing/services";
import { sitemapXml } from "./crawlers";
import { feedXml } from "./feed";
import { readLog } from "./log/read-log";
import { boardPicture } from "./pictures/of-ranking";

const services = useServices({ EXTRACTBENCH_RATE_FACTOR: "100" });
const DOCUMENTS = invoices(4);
const MARKUP = `</title><b a="1">&amp; ]]> \uFFFF`;
let ada;

const load = (slug, documents = DOCUMENTS, options = {}) =>
  services.importFolder(writeInvoices(services.scratch(), documents), {
    slug,
    name: slug,
    screened: false,
    replace: true,
    ...options,
  });
const send = (system, details = {}, accuracy = 0.7) =>
  services.submit(
    ada,
    "open",
    { system, publish: true, ...details },
    invoicePredictions({ seed: system + details.label, accuracy }, DOCUMENTS),
  );
const lines = async (query) =>
  (await readLog(query)).events.map(({ title, text }) => `${title}. ${text}`);
const published = async () => [...(await lines()), await feedXml(), await sitemapXml()].join();

beforeAll(async () => {
  ada = await services.user("ada");
  await load("open");
});

test("a run is in the log, the feed and the sitemap only while it is public", async () => {
  const id = await send("Quillon", { publish: false });
  const traces = new RegExp(`quillon|${id}`, "i");
  const publish = (published) => changeSubmission(ada, id, { published });
  expect(await published()).not.toMatch(traces);
  await publish(true);
  expect((await lines())[0]).toMatch(
    /^Quillon has a new run on open. Self-submitted: its owner chose its name. It now ranks 1 of 1, with \d/,
  );
  expect(await sitemapXml()).toContain(`/submissions/${id}</loc>`);

  const verify = (note) => moderateSubmission(OPERATOR, id, { decision: "verify", note });
  for (const note of [undefined, " ", "…"])
    await expect(verify(note)).rejects.toThrow("must say what was checked");
  await verify("Ran it again.");
  expect((await lines())[0]).toContain("What was checked: Ran it again.");
  await changeSubmission(ada, id, { organisation: "Another" });
  expect(await published()).not.toContain("Ran it again");
  await verify("Ran it again.");

  const ways = [
    [() => publish(false), () => publish(true)],
    ["hide", "approve"].map((decision) => () => moderateSubmission(OPERATOR, id, { decision })),
    ["members", "public"].map(
      (visibility) => () => setVisibility(OPERATOR, "open", { visibility }),
    ),
  ];
  for (const [remove, restore] of ways) {
    await remove();
    expect(await published()).not.toMatch(traces);
    await restore();
    expect(await published()).toMatch(traces);
  }
  await deleteSubmission(ada, id);
  expect(await published()).not.toMatch(traces);
});

test("a correction is told of, but not where the answers are hidden", async () => {
  const corrected = structuredClone(DOCUMENTS.slice(1));
  corrected[0].gold.total++;
  await load("mended");
  await load("mended", corrected);
  await finishJobs();
  expect((await lines({ board: "mended" }))[0]).toBe(
    "mended moved to version 2. A test. It removes 1 document. It corrects the ground truth of 1 document. Every run was scored again.",
  );
  await load("mended", corrected, { hidden: true });
  expect((await lines({ board: "mended" })).join()).not.toMatch(/A test|document/);
});

test("each table stays in the log, except one that is taken back", async () => {
  const table = (source, scores) => ({
    source,
    results: Object.entries(scores).map(([system, valueF1]) => ({
      system,
      category: null,
      slices: { "": { valueF1 } },
    })),
  });
  const show = (table) => makeChange(OPERATOR, "open", { kind: "table", table });
  await show(table("March", { Alder: 0.5, Birch: 0.6, Cedar: 0.7 }));
  for (let times = 0; times < 2; times++)
    await show(table("April", { Alder: 0.5, Birch: 0.65, Damson: 0.8 }));
  const history = [
    "The table of open was updated. New: Damson. The figures of 1 system changed. Birch went from 60.0% to 65.0%. Damson now has the table’s best score. 1 system left it. The figures are from April.",
    "The table of open was added. It lists 3 systems, counting any that it does not rank. The figures are from March.",
  ];
  expect(await lines({ kind: "table" })).toEqual(history);
  await show(table("A mistake", { Secret: 0.9 }));
  expect(await lines({ kind: "table" })).toHaveLength(3);
  await show(undefined);
  expect(await lines({ kind: "table" })).toEqual(history);
});

test("a table's preview puts first a row whose price alone changes", async () => {
  const benchmark = await db().benchmark.findUnique({ where: { slug: "open" } });
  const table = await reportedTableOf(benchmark.id);
  table.results[0].slices[""].costPerPage = 0.0952;
  expect((await previewTable(benchmark, table)).rows[0]).toMatchObject({
    system: "Alder",
    others: [expect.stringMatching(/: none → \$95\.20$/)],
  });
});

test("an admin's correction is in the log while the systems that it names are public", async () => {
  const { product } = await findProduct(OPERATOR, "alder");
  await editProduct(OPERATOR, "alder", { ...product, maker: "Grove", openWeights: "true" });
  const { shown } = await boardOf("open");
  expect(shown.find(({ system }) => system === "Alder").organisation).toBe("Grove");
  await groupSystem(OPERATOR, "birch", { product: "damson" });
  const edit = "The facts of Alder were corrected. Maker: Grove. Open weights: yes.";
  expect(await lines({ kind: "correction" })).toEqual([
    "Birch was grouped with Damson. Its results now count for that product.",
    edit,
  ]);
  await db().reportedResult.deleteMany({ where: { system: "Damson" } });
  expect(await lines({ kind: "correction" })).toEqual([edit]);
});

test("a picture lists the leaders of its slice, and takes no words from its address", async () => {
  await send("Shipper", {}, { shipping: 0.95, banking: 0.1 });
  await send("Banker", {}, { shipping: 0.1, banking: 0.95 });
  for (const [tag, first] of [
    ["domain:shipping", "Shipper"],
    ["domain:banking", "Banker"],
  ]) {
    const picture = await boardPicture(ANONYMOUS, "open", { tag, q: "slander", sort: "system" });
    expect(picture.rows[0]).toMatchObject({ rank: 1, name: first });
    expect(JSON.stringify(picture)).not.toContain("slander");
  }
  const madeUp = boardPicture(ANONYMOUS, "open", { tag: "domain:slander" });
  await expect(madeUp).rejects.toThrow(/slander/);
});

test("the operator's words, and a system's, stay text in the feed and in a citation", async () => {
  const opened = siteProfileStamp(await readSiteProfile());
  const site = { name: "A & B <Ranks>", operator: "Smith & {Sons}", privacy: "", contact: "" };
  await expect(
    saveSiteProfile(OPERATOR, { ...site, contact: "javascript:alert(1)" }),
  ).rejects.toThrow(/contact: must be/);
  await saveSiteProfile(OPERATOR, site, opened);
  await expect(saveSiteProfile(OPERATOR, site, opened)).rejects.toThrow(/was changed after/);

  await send(`X${MARKUP}X`);
  const feed = parseFeed(await feedXml());
  expect(feed.title).toBe("A & B <Ranks>: what changed");
  expect(feed.items[0].title).toBe(`X${MARKUP.replace("\uFFFF", " ")}X has a new run on open`);
  expect(new Set(feed.items.map(({ id }) => id)).size).toBe((await readLog()).total);

  const id = await createCitation(ANONYMOUS, "open", citeQuerySchema.parse({}));
  const citation = await readCitation(ANONYMOUS, id);
  expect(plainReference(citation)).toMatch(
    /^Smith & \{Sons\} \(\d+\)\. open ranking\. A & B <Ranks>\./,
  );
  expect(bibtexOf(citation)).toContain("author = {{Smith \\& \\textbraceleft{}Sons");
});

import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { OPERATOR } from "../../accounts/viewer";
import {
  editProduct,
  factsStamp,
  groupSystem,
  ungroupSystem,
} from "../../benchmarks/products/edit";
import { findProduct } from "../../benchmarks/products/find";
import { knownProduct } from "../../benchmarks/products/known";
import { replaceReported, reportedTableOf } from "../../benchmarks/reported";
import { listPath } from "../../formats/disk/files";
import { addOutputs } from "../../install/outputs/add";
import { seedBoards } from "../../install/seed";
import { db } from "../../store/client";
import { deleteAccount } from "../../submissions/delete-account";
import { invoicePredictions, writeInvoices } from "../../testing/fixtures";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../../testing/services";
import { hasSharedData, SHARED_DATA } from "../../testing/shared-data";
import { settingsText } from "../systems/describe";
import { leadOf } from "../systems/lead";
import { readSystem } from "../systems/read-system";
import { searchProducts, searchQuerySchema } from "../systems/search";
import { strengthsOf } from "../systems/strengths";
import { answersOf } from "./answers";
import { readOverview } from "./read-overview";
import { leadSentence, winnersElsewhere } from "./sentences";
import { timelinesOf } from "./timeline";

const { user, importFolder, scratch, submit } = useServices();
beforeAll(seedBoards);

const rowOf = async (title) =>
  (await readOverview()).rows.find(({ product }) => product.title === title);
const ranksOf = ({ cells }) => cells.map(({ table, rank, of }) => `${table.slug} ${rank}/${of}`);
const answer = async (id) => answersOf(await readOverview()).find((each) => each.id === id);
const found = async (query) =>
  (await searchProducts(searchQuerySchema.parse(query))).products.map(({ title }) => title);
const csv = (path) => parse(readFileSync(`${SHARED_DATA}/reported/${path}`), { columns: true });

test("products are ordered by the rivals that they beat on others' boards", async () => {
  const overview = await readOverview();
  const ordered = overview.rows.filter(({ rivalsBeaten }) => rivalsBeaten !== null);
  const shares = ordered.map(({ rivalsBeaten }) => rivalsBeaten);
  expect(overview.rows.slice(0, ordered.length)).toEqual(ordered);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));

  const [reducto] = ordered;
  expect(reducto.product.name).toBe("Reducto Deep Extract");
  // Its first place on LongListBench was tuned on the test set.
  expect(ranksOf(reducto)).toEqual([
    ...["llamaindex 3/56", "llamaindex-pro 15/18", "docubench 4/10"],
    ...["longarray 2/11", "longlistbench 2/9"],
  ]);
  expect(reducto.rivalsBeaten).toBeCloseTo(
    ((53 / 55 + 3 / 17) / 2 + 6 / 9 + 9 / 10 + 7 / 8) / 4,
    12,
  );

  const extend = await rowOf("Extend Max Context");
  expect(extend.cells.map(({ own }) => own)).toEqual([false, true]);
  expect(extend.rivalsBeaten).toBeNull();
  expect(leadSentence(overview)).toMatch(/^ExtractBench, DocuBench and LongArray are each led/);
  expect(winnersElsewhere(overview).map(({ subject, result }) => `${subject} ${result}`)).toEqual([
    "ExtractBench’s joint winners, LlamaExtract Agentic Plus and LlamaExtract Agentic Plus (Max Effort), are ranked by no other publisher.",
    "DocuBench’s winner, DocuPipe High, is ranked by no other publisher.",
    "LongArray’s winner, Extend Max Context, is 11 of 56 on ExtractBench.",
  ]);
});

test("each card names the leader of the board that it links to", async () => {
  const findings = answersOf(await readOverview())
    .filter(({ id }) => id !== "cheapest")
    .flatMap(({ id, finding }) => (finding ? { id, ...finding } : []));
  expect(findings.map(({ product, documents, own }) => [product.name, documents, own])).toEqual([
    ["Extend Max Context", 45, true],
    ["DocuPipe Standard", 25, true],
    ["Qwen3.8 Flash Next", 370, false],
  ]);
  for (const { id, table, tags, entry } of findings) {
    const query = { tag: tags, table: table.which, open: id === "open-weights" };
    expect((await boardOf(table.slug, query)).matching[0].system).toBe(entry.system);
  }
  const { also } = await answer("long-lists");
  expect(also.map(({ finding }) => finding.entry.system)).toEqual([
    "Reducto Deep Extract",
    "Reducto, Deep Extract v3 (strict contract)",
  ]);
  expect((await answer("languages")).finding.closeTo.name).toBe("DocuPipe High");
  expect((await answer("handwriting")).unknown).toMatchObject({
    text: expect.stringMatching(/DocuBench has only 3 /),
    slice: { tags: ["feature:handwriting"] },
  });
});

test.skipIf(!hasSharedData)("the cheapest are those of the published table", async () => {
  const rows = csv("66dc643/leaderboard.csv").filter((row) => row.include_in_rankings !== "false");
  const top = Math.max(...rows.map((row) => Number(row.Overall)));
  const byPrice = rows
    .filter((row) => Number(row.Cost_Per_Page) > 0)
    .sort((a, b) => a.Cost_Per_Page - b.Cost_Per_Page);
  const { finding, also } = await answer("cheapest");
  expect(finding.entry.system).toBe(byPrice.find((row) => top - row.Overall <= 2).Provider);
  expect(also.at(-1).finding.entry.system).toBe(byPrice[0].Provider);
});

test("a chart's frontier is what nothing earlier beats", async () => {
  const timelines = timelinesOf(await readOverview());
  expect(timelines.length).toBeGreaterThan(3);
  for (const { points } of timelines)
    for (const point of points.filter(({ onFrontier }) => onFrontier))
      expect(points.filter(({ time, score }) => time <= point.time && score > point.score)).toEqual(
        [],
      );
});

test("every spelling's address opens the one product, on its own board", async () => {
  for (const [slug, board] of [
    ["google-gemini-3-5-flash", "llamaindex"],
    ["gemini-3-5-flash", "docubench"],
  ]) {
    const { product, appearances, benchmark } = await readSystem(ANONYMOUS, slug);
    expect([product.name, appearances.length, benchmark.slug]).toEqual([
      "Gemini 3.5 Flash",
      3,
      board,
    ]);
  }
  // No table spells it so.
  expect((await readSystem(ANONYMOUS, "gpt-6-astra")).system.name).toBe("OpenAI GPT-6 Astra");
  const { place } = await readSystem(ANONYMOUS, "google-gemini-3-5-flash");
  // It is 41st in all, and 40th on two lengths.
  expect(leadOf(place, strengthsOf(place)).details).not.toContain("weakest");
  const unranked = (await readSystem(ANONYMOUS, "pageindex-page-extract-pro")).place;
  expect(leadOf(unranked, strengthsOf(unranked)).details).not.toContain("rank");
  const lesser = await readSystem(ANONYMOUS, "codex-gpt-5-5-no-evidence", "llamaindex");
  expect(lesser.boards[0].place.entry.system).toBe("Codex (GPT-5.5 No-Evidence)");
  expect(await found({ q: "google gemini3.5" })).toEqual(["Gemini 3.5 Flash"]);
  expect(await found({ open: "true" })).toEqual(
    expect.arrayContaining(["DeepSeek V4.1 Flash", "Kimi K3"]),
  );
});

test("an admin's edit and grouping outlive a new table, and other facts follow a new release", async () => {
  const { product } = await findProduct(OPERATOR, "glm-5-3-flash");
  const stamp = factsStamp(product);
  await editProduct(OPERATOR, product.slug, { ...product, openWeights: "true" }, stamp);
  await expect(editProduct(OPERATOR, product.slug, product, stamp)).rejects.toThrow(
    /changed after/,
  );
  await expect(
    editProduct(OPERATOR, product.slug, { ...product, releaseDate: "2026-02-30" }),
  ).rejects.toThrow(/a date/);
  await groupSystem(OPERATOR, "llamaparse-agentic", { product: "llamaextract-agentic" });
  await ungroupSystem(OPERATOR, "reducto-extract");

  const { id } = await db().benchmark.findUnique({ where: { slug: "longarray" } });
  const table = await reportedTableOf(id);
  for (const results of [table.results.slice(0, 1), table.results])
    await db().$transaction((tx) => replaceReported(tx, id, { ...table, results }));
  await seedBoards();
  knownProduct(product.id).link = "https://example.com/new";

  expect((await findProduct(ANONYMOUS, product.slug)).product).toMatchObject({
    openWeights: true,
    link: "https://example.com/new",
  });
  const open = await boardOf("llamaindex", { open: true });
  expect(open.matching.map(({ system }) => system)).toContain("GLM-5.3 Flash");
  expect(ranksOf(await rowOf("LlamaExtract Agentic"))).toContain("longarray 9/11");
  const parted = (await readOverview()).rows.filter(
    (row) => row.product.name === "Reducto Extract",
  );
  expect(parted).toHaveLength(2);
  for (const { product } of parted)
    expect((await findProduct(ANONYMOUS, product.slug)).product.id).toBe(product.id);
});

test("an upload stands apart from the product whose name it takes, and nothing private shows", async () => {
  const folder = writeInvoices(scratch());
  await importFolder(folder, { slug: "open", screened: false });
  await importFolder(folder, { slug: "closed", membersOnly: true, screened: false });
  const ann = await user("ann");
  const admin = await user("admin", true);
  const send = (viewer, slug, details) =>
    submit(viewer, slug, details, invoicePredictions({ seed: details.system, accuracy: 0.8 }));
  const before = ranksOf(await rowOf("Gemini 3.5 Flash"));
  await send(ann, "open", { system: "Gemini-3.5-Flash", organisation: "Google", publish: true });
  await send(ann, "open", { system: "Secret draft" });
  await send(admin, "closed", { system: "Secret member", publish: true });

  expect(ranksOf(await rowOf("Gemini 3.5 Flash"))).toEqual(before);
  const { product } = await rowOf("Gemini-3.5-Flash (self-submitted)");
  expect(product).toMatchObject({ isClaimed: true, namesake: { id: "gemini-3-5-flash" } });
  expect(await found({ q: "secret" })).toEqual([]);
  expect((await readOverview()).tables.map(({ slug }) => slug)).not.toContain("closed");
  const into = { product: "gemini-3-5-flash" };
  await expect(groupSystem(ann, product.slug, into)).rejects.toThrow(/no such page/);

  const { slug: hidden } = await db().system.findFirst({ where: { name: "Secret member" } });
  await groupSystem(admin, hidden, into);
  await groupSystem(admin, product.slug, into);
  const { cells } = await rowOf("Gemini 3.5 Flash");
  expect(cells.slice(before.length).map(({ entry }) => entry.standing)).toEqual(["self-submitted"]);
  const seen = await readSystem(ANONYMOUS, "gemini-3-5-flash", "closed");
  expect(seen.product.systems.map(({ name }) => name)).not.toContain("Secret member");
  expect(seen.boards.map(({ benchmark }) => benchmark.slug)).not.toContain("closed");

  await ungroupSystem(admin, product.slug);
  await editProduct(admin, product.slug, { ...product, name: "Ann's reader" });
  expect(await rowOf("Ann's reader")).toBeDefined();
  await deleteAccount(ann, { email: "ann@example.com" });
  expect(await db().product.count({ where: { name: "Ann's reader" } })).toBe(0);
});

test("a site with an older release shows both figures, and counts the authors' table", async () => {
  await importFolder(writeInvoices(scratch()), {
    slug: "docubench",
    replace: true,
    screened: false,
  });
  const path = `${scratch()}.jsonl`;
  writeFileSync(path, invoicePredictions({ seed: "old", accuracy: 0.5 }));
  const outputs = { slug: "docubench", folder: "extend", title: "Extend", credit: "A test" };
  await addOutputs({ ...outputs, fetch: () => listPath(path) });
  await finishJobs();

  expect(ranksOf(await rowOf("Extend Performance"))).toContain("docubench 6/10");
  for (const [table, documents] of [
    [undefined, 24],
    ["paper", 72],
  ]) {
    const { place } = await readSystem(ANONYMOUS, "extend", "docubench", table);
    expect(place.entry.documents).toBe(documents);
    expect(!!settingsText("docubench", place.entry)).toBe(table === "paper");
  }
});

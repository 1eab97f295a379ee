import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { lines } from "../formats/test-files";
import { db } from "../store/client";
import { writeInvoices } from "../testing/fixtures";
import { boardOf, useServices } from "../testing/services";
import { collapseOf, documentDifficulty, heatMapOf } from "./rankings/breakdowns";
import { readPool, writePool } from "./scores/pools";
import { columnsOf } from "./views/columns";
import { tableOf, writeTable } from "./views/export";
import { figuresCsv } from "./views/figures-csv";
import { snapshotOf } from "./views/snapshot";
import { viewOf } from "./views/view";
import { highlightsOf } from "./views/highlights";

const { user, importFolder, scratch, submit } = useServices();

const FOOD = "Food, drink";
const TAX = "Tax:2,b";

const numbered = (count) => Array.from({ length: count }, (_, at) => at + 1);
const fields = (count, value) =>
  Object.fromEntries(numbered(count).map((at) => [`f${at}`, value(at)]));
const object = (properties) => ({ type: "object", properties });
const NUMBER = { type: "number" };

/** The first `right` of `count` fields are right, so value F1 is right / count. */
const form = (count, right = count) => fields(count, (at) => (at <= right ? at : -at));
const list = (count) => ({ rows: numbered(count).map((n) => ({ n })) });
const formSchema = (count) => object(fields(count, () => NUMBER));
const listSchema = object({ rows: { type: "array", items: object({ n: NUMBER }) } });

const DOCUMENTS = {
  "g/a": [FOOD, "short", formSchema(10), form(10)],
  "g/b": [FOOD, "long", formSchema(20), form(20)],
  "g/c": [TAX, "short", listSchema, list(10)],
  "g/d": [TAX, "short", listSchema, list(12)],
};

// Value F1 by document. Strong: 1, 0.5, 1, 2·4 / (12 + 4) = 0.5. Weak: 0.5, 0.25, 0.75, skipped.
const RUNS = {
  Strong: ["Model", 0.01, [form(10), form(20, 10), list(10), list(4)]],
  Weak: ["Parser", 1, [form(10, 5), form(20, 5), list(6)]],
};

beforeAll(async () => {
  const folder = scratch();
  mkdirSync(join(folder, "g"), { recursive: true });
  for (const [id, [domain, length, schema, gold]] of Object.entries(DOCUMENTS)) {
    const tags = [`domain:${domain}`, `length:${length}`];
    const sidecar = { tags, data_schema: schema, expected_output: gold };
    writeFileSync(join(folder, `${id}.test.json`), JSON.stringify(sidecar));
  }
  await importFolder(folder, { slug: "views", screened: false });
  const ann = await user("ann", true);
  const ids = Object.keys(DOCUMENTS);
  for (const [system, [category, cost, outputs]] of Object.entries(RUNS)) {
    const records = outputs.map((output, at) => ({
      id: ids[at],
      output,
      cost_usd: cost,
      pages: 1,
    }));
    await submit(ann, "views", { system, category, publish: true }, lines(...records));
  }
});

const view = (query) => boardOf("views", query);
const drawn = (board) => viewOf(snapshotOf(board));
const exportBoard = (board, format) => writeTable(tableOf(drawn(board)), format);

describe("breakdowns", () => {
  const cells = ({ rows }) =>
    rows.map(({ entry, cells }) => [
      entry.system,
      ...cells.map((cell) => [cell.score, cell.attempted]),
    ]);

  test("a heat map counts a skipped document as zero, and keeps the other axis's choice", async () => {
    expect(cells(heatMapOf(await view(), "domain"))).toEqual([
      ["Strong", [0.75, 2], [0.75, 2]],
      ["Weak", [0.375, 2], [0.375, 1]],
    ]);
    const long = heatMapOf(await view({ tag: "length:long" }), "domain");
    expect(long.columns).toMatchObject([{ tag: `domain:${FOOD}`, label: FOOD, documents: 1 }]);
    expect(cells(long)).toEqual([
      ["Strong", [0.5, 1]],
      ["Weak", [0.25, 1]],
    ]);
  });

  test("a bin holds its upper edge, and a document with no list is in no bin of length", async () => {
    const board = await view();
    expect(collapseOf(board, board.matching, "breadth")).toEqual({
      bins: [
        { label: "1–10", documents: 3 },
        { label: "11–25", documents: 1 },
      ],
      series: [
        { system: "Strong", values: [2.5 / 3, 0.5] },
        { system: "Weak", values: [1.25 / 3, 0.25] },
      ],
    });
    expect(collapseOf(board, board.matching, "length")).toEqual({
      bins: [
        { label: "1–10", documents: 1 },
        { label: "11–50", documents: 1 },
      ],
      series: [
        { system: "Strong", values: [1, 4 / 12] },
        { system: "Weak", values: [0.6, 0] },
      ],
    });
  });

  test("a document's difficulty leaves out the systems that skipped it", async () => {
    const rows = documentDifficulty(await view());
    expect(rows.map(({ document, mean, best }) => [document.name, mean, best])).toEqual([
      ["g/b", 0.375, 0.5],
      ["g/d", 0.5, 0.5],
      ["g/a", 0.75, 1],
      ["g/c", 0.875, 1],
    ]);
  });
});

describe("a mix", () => {
  const mix = `${FOOD}:3,${TAX}:1`;

  test("names domains that hold commas and colons", async () => {
    for (const given of [mix, [`${FOOD}:3`, `${TAX}:1`], `${mix},`]) {
      const { shown } = await view({ mix: given, tag: "length:short" });
      expect(shown[0].valueF1).toBe(0.75 * 1 + 0.25 * 0.75);
    }
    await expect(view({ mix: "Food, drunk:1" })).rejects.toMatchObject({ code: "bad_request" });
  });

  test("says which weight has no documents of the chosen length", async () => {
    const board = await view({ mix, tag: "length:long" });
    expect(board.slice.unmet).toEqual([{ tag: `domain:${TAX}`, weight: 1 }]);
    expect(exportBoard(board, "md")).toContain(
      "Long, Food, drink × 3 (no documents here for Tax:2,b × 1): 1 document.",
    );
  });
});

describe("a pool", () => {
  const documents = async (...tag) => {
    const { standings, slice } = await view({ tag });
    return slice.positions.map((at) => standings.catalog.documents[at].name);
  };

  test("holds the documents of any of its values, or of all the others", async () => {
    expect(await documents(`domain:${FOOD}|${TAX}`)).toEqual(Object.keys(DOCUMENTS));
    expect(await documents("length:!Long")).toEqual(["g/a", "g/c", "g/d"]);
    expect(await documents("length:!long", `domain:!${TAX}`)).toEqual(["g/a"]);
    await expect(documents("length:long|tall")).rejects.toThrow('no slice "length:tall"');
  });

  test("is named in words, and has only its own values as parts", async () => {
    const {
      standings: { catalog },
      slice,
      shown,
    } = await view({ tag: "length:!long" });
    expect(catalog.text(slice)).toBe("Any length but Long: 3 documents");
    expect(shown[0].valueF1).toBe(2.5 / 3);
    const parts = (tag) => catalog.parts(catalog.slice([tag]), "length").map(({ label }) => label);
    expect([parts("length:short|long"), parts("length:short")]).toEqual([["Short", "Long"], []]);
  });

  test("keeps a value that holds its own marks", () => {
    const pool = { named: ["tag:!a", "tag:b|\\c"], isExcept: false };
    expect(readPool(writePool(pool))).toEqual(pool);
  });
});

test("the API's CSV keeps its columns, and adds the chosen ones after them", async () => {
  const header = async (query) => parse(figuresCsv(await view(query)), { bom: true })[0].join();
  const released =
    "rank,publishedRank,system,organisation,category,standing,valueF1,perfectRate,wordF1,pageF1,completeness,validRate,costPerPage,costPerCorrect,latencySeconds,attempted,documents,exact,submissionId,intervalLow,intervalHigh,rankLow,rankHigh,signature,view,organisationVerified,repeats";
  expect(await header()).toBe(released);
  expect(await header({ columns: "by:length,recall,costPerPage" })).toBe(
    `${released},length:short,length:long,recall`,
  );
});

describe("a filtered view", () => {
  test.each([
    [{ category: "Parser" }, "Filtered to systems in the category “Parser”."],
    [{ q: "wea" }, "Filtered to systems matching “wea”."],
  ])("%o says so when saved, and charts no other system", async (query, sentence) => {
    const board = await view(query);
    expect(exportBoard(board, "md")).toContain(sentence);
    expect(exportBoard(board, "tex")).toContain("Filtered to systems");
    const [row] = parse(figuresCsv(board), { bom: true, columns: true });
    expect(row).toMatchObject({ rank: "2", view: expect.stringContaining(sentence) });
    expect(drawn(board).chart.points).toMatchObject([{ system: "Weak", onFrontier: true }]);
  });
});

describe("a board of reported figures", () => {
  const row = (system, valueF1, costPerPage, long, more = {}) => ({
    system,
    category: null,
    slices: { "": { valueF1, costPerPage }, "length:long": { valueF1: long } },
    ...more,
  });
  const results = [
    row("Best", 0.95, 0.5, 0.6, { untimed: { "": { valueF1: 0.96 } } }),
    row("Near", 0.93, 0.05, 0.8, { untimed: { "": { valueF1: 0.97 } } }),
    row("Cheap", 0.929, 0.001, 0.1),
    row("Aside", 0.99, 0.0001, 0.99, { ranked: false }),
  ];
  beforeAll(() =>
    importFolder(writeInvoices(scratch()), { slug: "told", reported: { source: "A", results } }),
  );
  const ranks = async (query) =>
    (await boardOf("told", query)).shown.map(({ rank, system }) => `${rank} ${system}`);

  test("its highlights pass over the unranked, and what is over two points behind", async () => {
    const cards = highlightsOf(await boardOf("told", { unranked: "true" }));
    expect(cards.map(({ question, winner, value }) => [question, winner.system, value])).toEqual([
      ["Most accurate", "Best", 0.95],
      ["Cheapest within 2 points", "Near", 0.05],
      ["Best on long documents", "Near", 0.8],
    ]);
  });

  test("the unranked are listed on request, and lifting the time limit ranks again", async () => {
    expect(await ranks()).toEqual(["1 Best", "2 Near", "3 Cheap"]);
    expect(await ranks({ unranked: "true" })).toEqual([
      "null Aside",
      "1 Best",
      "2 Near",
      "3 Cheap",
    ]);
    expect(await ranks({ untimed: "true" })).toEqual(["1 Near", "2 Best"]);
  });

  test("a row with no figure to rank by has no rank, and is not shown as zero", async () => {
    const reported = { source: "A", results: [row("Blank", null, 0.1, 0.5), results[0]] };
    await importFolder(writeInvoices(scratch()), { slug: "blank", reported });
    const table = tableOf(drawn(await boardOf("blank", { unranked: "true" })));
    expect(table.rows.map((cells) => cells.slice(0, 3))).toEqual([
      ["1", "Best", "95.0%"],
      ["unranked", "Blank", "not reported"],
    ]);
    expect(table.caption).toContain("1 reported system is not ranked, for want of a figure");
  });

  test("reported rows lose their ranks once the ground truth is changed here", async () => {
    await importFolder(writeInvoices(scratch()), {
      slug: "amended",
      reported: { source: "A", results },
    });
    await db().version.updateMany({
      where: { benchmark: { slug: "amended" } },
      data: { amended: true },
    });
    await db().benchmark.update({
      where: { slug: "amended" },
      data: { revision: { increment: 1 } },
    });
    const { rows, notes } = drawn(await boardOf("amended", { unranked: "true" }));
    expect(rows.map(({ rank }) => rank)).toEqual([null, null, null, null]);
    expect(notes.at(-1).text).toMatch(
      /^3 reported systems are not ranked, because the ground truth/,
    );
  });

  test("no column is offered that nobody has a figure for", async () => {
    const { metrics } = columnsOf(await boardOf("told"));
    expect(metrics.map(({ name }) => name)).toEqual(["costPerPage"]);
  });
});

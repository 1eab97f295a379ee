import { beforeAll, describe, expect, test } from "vitest";
import { findBenchmark } from "../../accounts/access";
import { OPERATOR } from "../../accounts/viewer";
import { publicBoard } from "../../benchmarks/published/boards";
import { replaceReported, reportedTableOf } from "../../benchmarks/reported";
import { lines } from "../../formats/test-files";
import { readInput } from "../../input";
import { seedBoards } from "../../install/seed";
import { average } from "../../stats/sample";
import { db, newId } from "../../store/client";
import { boardOf, useServices } from "../../testing/services";
import { writeFiles } from "../../testing/write-files";
import { compareDocuments } from "../comparisons/documents";
import { comparisonQuerySchema, readComparison } from "../comparisons/read-comparison";
import { highlightsOf } from "../views/highlights";
import { snapshotOf } from "../views/snapshot";
import { viewOf } from "../views/view";
import { documentDifficulty } from "./breakdowns";

const services = useServices();
const DOCUBENCH = publicBoard("docubench").reported;
const SCHEMA = { type: "object", properties: { a: { type: "string" } } };

const namesOn = async (...asked) => (await boardOf(...asked)).shown.map(({ system }) => system);
const viewOn = async (...asked) => viewOf(snapshotOf(await boardOf(...asked)));
const compare = (ids, query) =>
  readComparison(OPERATOR, readInput(comparisonQuerySchema, { ids: ids.join(), ...query }));

function importDocuments(slug, names, options) {
  const files = names.flatMap((name) => [
    [`documents/${name}.txt`, name],
    [`schemas/${name}.json`, SCHEMA],
    [`labels/${name}.json`, { a: name }],
  ]);
  const folder = writeFiles(services.scratch(), Object.fromEntries(files));
  return services.importFolder(folder, { slug, ...options });
}

async function publish(slug, system, names) {
  const answers = lines(...names.map((id, at) => ({ id, output: { a: at % 2 ? id : system } })));
  const owner = await services.user(newId());
  return services.submit(owner, slug, { system, publish: true }, answers);
}

describe("on a site that had DocuBench's earlier documents", () => {
  const earlier = DOCUBENCH.documents.slice(0, 3).map(({ name }) => name);
  beforeAll(async () => {
    await importDocuments("docubench", earlier);
    await publish("docubench", "Ours", earlier.slice(0, 2));
    await seedBoards();
  });

  test("that board stays, and the newer table stands apart from it", async () => {
    const { shown, slice } = await boardOf("docubench", { unranked: "true" });
    expect(shown).toMatchObject([{ system: "Ours", rank: 1 }]);
    expect(slice.positions).toHaveLength(3);
    const theirs = await boardOf("docubench", { table: "paper" });
    expect(theirs.shown.map(({ system }) => system)).toEqual(
      DOCUBENCH.results.map(({ system }) => system),
    );
    expect(theirs.slice.positions).toHaveLength(72);
    await expect(compare([shown[0].id, theirs.shown[0].id])).rejects.toThrow(/other rules/);
  });

  test("any slice of the table has the mean of its documents, an interval and a rank range", async () => {
    const board = await boardOf("docubench", { table: "paper", tag: "language:!en" });
    const isForeign = (_, at) => !DOCUBENCH.documents[at].tags.includes("language:en");
    expect(board.slice.positions).toHaveLength(25);
    for (const { system, valueF1, interval, rank, rankRange } of board.shown) {
      const { runs } = DOCUBENCH.results.find((row) => row.system === system);
      expect(valueF1).toBeCloseTo(average(runs[0].valueF1.filter(isForeign)), 12);
      expect(interval[0] < valueF1 && valueF1 < interval[1]).toBe(true);
      expect(rankRange[0] <= rank && rank <= rankRange[1]).toBe(true);
    }
    const meanOn = (at) => average(DOCUBENCH.results.map(({ runs }) => runs[0].valueF1[at]));
    const means = DOCUBENCH.documents.map((_, at) => meanOn(at)).filter(isForeign);
    expect(documentDifficulty(board)[0].mean).toBeCloseTo(Math.min(...means), 12);
  });

  test("two of its rows are tested document by document", async () => {
    const ids = ["docupipe-high", "docupipe-standard", "unstructured"];
    const comparison = await compare(ids.map((id) => `docubench.${id}`));
    const [close, clear] = comparison.pairs;
    expect([close.p > 0.05, clear.p < 0.001]).toEqual([true, true]);
    const [high, standard] = DOCUBENCH.results.map(({ runs }) => runs[0].valueF1);
    expect(close.documents.won).toBe(high.filter((score, at) => score > standard[at]).length);
    expect(compareDocuments(comparison)).toHaveLength(72);
  });
});

describe("the bundled boards", () => {
  beforeAll(seedBoards);

  test("LongListBench goes by perfect documents and then records, and names no tuned winner", async () => {
    const board = await boardOf("longlistbench");
    expect(board.shown.map(({ system }) => system)).toEqual(
      publicBoard("longlistbench").reported.results.map(({ system }) => system),
    );
    expect(board.shown.slice(0, 4)).toMatchObject([
      { rank: 1, tuned: true, perfectRate: 0.5 },
      { rank: 2, tuned: false, perfectRate: 0.5 },
      { rank: 3, repeats: null },
      { rank: 4, repeats: 3, repeatRange: [7 / 32, 9 / 32] },
    ]);
    expect(highlightsOf(board).filter(({ winner }) => winner.tuned)).toEqual([]);
    const notes = (await viewOn("longlistbench")).notes.map(({ text }) => text).join(" ");
    expect(notes).toMatch(/published on 3 August 2026.*read OCR text.*tuned on the test set/);
  });

  test("a card calls only equal figures a tie", async () => {
    const [leader, , long] = highlightsOf(await boardOf("llamaindex"));
    expect([leader, long]).toMatchObject([{ tied: 1 }, { tied: 0, barely: 1 }]);
    const notes = (await viewOn("llamaindex-pro")).notes.map(({ text }) => text).join(" ");
    expect(notes).toContain("Equals in perfect documents are ordered by accuracy");
  });

  test("open weights are a filter of their own", async () => {
    const open = (await namesOn("llamaindex", { open: "true" })).join();
    expect(open).toMatch(/DeepSeek.*Kimi|Kimi.*DeepSeek/);
    expect(open).not.toMatch(/GPT|Reducto/);
  });

  test("vendors' own rows come on request, unranked, until the table has them", async () => {
    const ownRows = async (query) =>
      (await boardOf("llamaindex", query)).shown.filter((row) => row.standing === "self-reported");
    expect(await ownRows()).toEqual([]);
    expect((await ownRows({ unranked: "true" })).map(({ rank }) => rank)).toEqual([
      null,
      null,
      null,
    ]);

    const { id } = await findBenchmark(OPERATOR, "llamaindex");
    const row = { system: "ADE", category: null, pipeline: "landingai_ade_v2_extract" };
    const results = [{ ...row, slices: { "": { valueF1: 0.9 } } }];
    await db().$transaction((tx) => replaceReported(tx, id, { source: "an admin", results }));
    await db().setting.deleteMany({ where: { key: "bundled figures llamaindex" } });
    await seedBoards();
    expect(await reportedTableOf(id)).toMatchObject({ source: "an admin", results });
    expect(await ownRows({ unranked: "true" })).toHaveLength(2);
  });

  test("a paper's table comes first, until a run here has attempted every document", async () => {
    await importDocuments("contextual", ["a", "b"], { replace: true });
    await publish("contextual", "Partial", ["a"]);
    expect(await viewOn("contextual")).toMatchObject({
      figure: "passRate",
      date: "Figures published in February 2026.",
    });
    expect(await namesOn("contextual", { table: "scored" })).toEqual(["Partial"]);
    await publish("contextual", "Whole", ["a", "b"]);
    expect(await namesOn("contextual")).toEqual(["Whole", "Partial"]);
    expect((await viewOn("contextual")).date).toMatch(/^Figures last scored here on /);
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readImport } from "../../changes/read";
import { takeDecisions } from "../../changes/requests";
import { followScorerVersion } from "../../changes/scoring";
import { answerTo, applied, questionsIn } from "../../testing/changes";
import { boardOf, finishJobs, useServices } from "../../testing/services";
import { readValues } from "../../truth/values";
import { db } from "../client";

const fixture = (name) => join(import.meta.dirname, `format-2.${name}`);
const { own, waiting, scores } = JSON.parse(readFileSync(fixture("answers.jsonl"), "utf8"));
const { viewerOf } = useServices({}, { backup: fixture("backup") });

let ann;
beforeAll(async () => {
  await followScorerVersion();
  await finishJobs();
  ann = await viewerOf("ann");
});

async function valuesOf(slug, id) {
  const { rows } = await readValues(ann, slug, { id, search: "", offset: 0 });
  return Object.fromEntries(
    rows.flatMap(({ kind, path, text }) => (kind === "value" ? [[path, text]] : [])),
  );
}
const placesIn = async (slug, queue) =>
  (await questionsIn(ann, slug, queue)).map(({ document, path }) => `${document} ${path}`).sort();

test("every version that 0452866 wrote has the same scores", async () => {
  expect(scores.length).toBeGreaterThan(4);
  for (const { slug, number, entries } of scores)
    expect((await boardOf(slug, { version: number })).shown, `${slug} ${number}`).toMatchObject(
      entries,
    );
  expect((await boardOf("site")).standings.version.amended).toBe(true);
});

test("a review goes on where it was, in the ground truth and in a draft", async () => {
  expect(await placesIn("site", "open")).toEqual(["a rows[0].code", "b city"]);
  expect(await questionsIn(ann, "site", "disputed")).toMatchObject([
    { reports: [{ by: "cat" }], dissent: ["mark blank"] },
  ]);

  const inDraft = (await questionsIn(ann, "site", "open")).find(({ isDraft }) => isDraft);
  await answerTo(ann, "site", inDraft, { text: "Lund" });
  await applied(ann, takeDecisions(ann, "site"));
  expect(await valuesOf("site", "a")).toMatchObject({
    name: "Acme",
    city: "Bergen",
    "rows[1].item": "nut",
  });
  expect(await valuesOf("site", "b")).toMatchObject({ name: "Drafted", city: "Lund" });
});

test("an account's draft keeps its decisions, and the record that was ruled out stays out", async () => {
  const values = await valuesOf(own, "a");
  expect([values.name, values["rows[2].item"]]).toEqual(["Other", undefined]);
  expect(await placesIn(own, "open")).toEqual(["a city"]);
});

test("files that were accepted are read, and an empty benchmark is gone", async () => {
  expect(await readImport(await viewerOf("bob"), waiting.id)).toMatchObject({ status: "done" });
  const count = (slug) => db().document.count({ where: { benchmark: { slug } } });
  expect([await count(waiting.slug), await count("zipped")]).toEqual([1, 2]);
  expect(await db().benchmark.count({ where: { slug: "empty" } })).toBe(0);
});

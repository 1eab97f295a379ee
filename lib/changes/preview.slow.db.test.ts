import { expect, test } from "vitest";
import { newestVersion } from "../benchmarks/versions";
import { seededRandom } from "../random";
import { db } from "../store/client";
import { changesFormat } from "../store/formats";
import { answerTo, applied } from "../testing/changes";
import { ownBenchmark } from "../testing/own-benchmark";
import { boardOf, useServices } from "../testing/services";
import { addFiles, changeFields, changeRules, removeDocuments, takeDecisions } from "./requests";

const services = useServices({ EXTRACTBENCH_RATE_FACTOR: "10" });

const text = { type: "string" };
const ROW = { type: "object", properties: { item: text, amount: { type: "number" } } };
const SCHEMA = {
  type: "object",
  properties: { name: text, code: text, rows: { type: "array", items: ROW } },
};
const NAMES = ["a", "b", "c", "d", "e", "f"];

function madeUp(seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const truthOf = (name) => ({
    name: `Firm ${name}`,
    code: `K-${name}`,
    rows: [1, 2, 3, 4].map((row) => ({ item: `part ${name}${row}`, amount: 100.5 * row })),
  });
  function answerOf(name) {
    const { rows, ...truth } = truthOf(name);
    const kept = rows
      .filter(() => random() > 0.2)
      .map((row) => ({ ...row, amount: row.amount + pick([0, 0, 0.02, 7]) }));
    return {
      name: pick([truth.name, truth.name.toUpperCase(), "Another"]),
      code: pick([truth.code, truth.code, null]),
      rows: random() < 0.3 ? [...kept, { item: "ghost", amount: 1 }] : kept,
    };
  }
  const outputs = Object.fromEntries(
    ["Ay", "Bee", "Bee mini"].map((system) => [
      system,
      Object.fromEntries(NAMES.map((name) => [name, answerOf(name)])),
    ]),
  );
  // Every other document comes with ground truth, and the rest are drafted.
  const filesOf = (names) =>
    Object.fromEntries(
      names.flatMap((name) => [
        [`${name}.html`, `<p>${JSON.stringify(truthOf(name))}</p>`],
        ...(NAMES.indexOf(name) % 2 ? [[`gold/${name}.json`, truthOf(name)]] : []),
      ]),
    );
  return { random, pick, outputs, filesOf };
}

test.each(["one", "two"])(
  "whatever a change is, it gives what its plan showed: seed %s",
  async (seed) => {
    const { random, pick, outputs, filesOf } = madeUp(seed);
    const maker = await services.user(seed);
    const own = await ownBenchmark(
      services,
      maker,
      { "schema.json": SCHEMA, ...filesOf(NAMES.slice(0, 4)) },
      outputs,
    );
    const { owner, slug } = own;
    await own.draft();

    async function decideSome() {
      for (let made = 0; made < 3; made++) {
        const question = pick((await own.queue()).questions);
        if (question)
          await answerTo(owner, slug, question, {
            choice: Math.floor(random() * question.choices.length),
          });
      }
    }
    const changes = [
      async () => {
        const rules = [
          { field: "name", kind: "text", match: pick(["exact", "skip"]), critical: random() < 0.5 },
          {
            field: "rows[].amount",
            kind: "number",
            match: "tolerance",
            tolerance: pick([0.05, 10]),
            critical: false,
          },
        ];
        return changeRules(owner, slug, { rules });
      },
      () =>
        own.correct(pick(["a", "b"]), {
          values: [{ segments: ["name"], text: "Another" }],
          removed: [["rows", 0]],
        }),
      async () => addFiles(owner, slug, {}, await own.filesOf(filesOf(["e", "f"]))),
      () => removeDocuments(owner, slug, [pick(["c", "d"])]),
      () =>
        changeFields(owner, slug, {
          set: "document:a",
          text: JSON.stringify({
            ...SCHEMA,
            properties: { ...SCHEMA.properties, code: undefined },
          }),
        }),
      async () => {
        await decideSome();
        return takeDecisions(owner, slug);
      },
    ].map((propose) => ({ propose, order: random() }));

    for (const { propose } of changes.sort((a, b) => a.order - b.order)) {
      // Decisions may be waiting when any other change comes.
      if (random() < 0.5) await decideSome();
      const preview = await applied(owner, propose());

      const { shown } = await boardOf(slug, {}, owner);
      const near = (score) => (score === null ? null : expect.closeTo(score, 12));
      const byName = (rows, rowOf) =>
        Object.fromEntries(rows.map((row) => [row.system, rowOf(row)]));
      const result = byName(shown, ({ rank, valueF1, criticalF1 }) => [
        rank,
        near(valueF1),
        near(criticalF1),
      ]);
      expect(
        byName(preview.ranking, ({ rank, score, criticalF1 }) => [rank, score, criticalF1]),
        preview.title,
      ).toEqual(result);

      const { id } = await newestVersion((await own.find()).id);
      const stored = await db().version.findUnique({ where: { id } });
      expect(changesFormat.unpack(stored.changes)).toEqual(preview.changes);
      const { outlook } = (await own.queue()).state;
      if (outlook?.verdict === "open")
        expect(byName(preview.ranking, ({ range }) => range)).toEqual(
          byName(outlook.systems, ({ range }) => range.map(near)),
        );
    }
  },
);

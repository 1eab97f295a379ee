import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { hasSharedData, SHARED_DATA } from "../../testing/shared-data";
import { KNOWN_PRODUCTS, knownByName, knownProductOf, settingsOf } from "./known";
import { isOwnTest } from "./load";

const KINDS = { model: "model", "extraction API": "api", "coding agent": "agent" };
const BOARDS = {
  as_llamaindex: "llamaindex",
  as_llamaindex_self_reported: "llamaindex",
  as_llamaindex_pro: "llamaindex-pro",
  as_contextual: "contextual",
  as_docubench: "docubench",
  as_longarray: "longarray",
  as_longlistbench: "longlistbench",
};

test.skipIf(!hasSharedData)("every published configuration has its product's facts", () => {
  const rows = parse(readFileSync(`${SHARED_DATA}/reported/systems.csv`), { columns: true });
  expect(KNOWN_PRODUCTS.flatMap((each) => each.configurations)).toHaveLength(rows.length);
  for (const row of rows) {
    const facts = {
      name: row.product,
      maker: row.maker,
      kind: KINDS[row.kind],
      link: row.link,
      model: row.model,
      modelMaker: row.model_maker,
      openWeights: { yes: true, no: false, "": null }[row.model_open_weights],
      releaseDate: row.model_release_date,
    };
    if (row.pipeline)
      expect(knownProductOf({ pipeline: row.pipeline, name: "Renamed" })).toMatchObject(facts);
    for (const [column, board] of Object.entries(BOARDS).filter(([column]) => row[column])) {
      expect(knownProductOf({ name: row[column] })).toMatchObject(facts);
      expect(settingsOf(board, row[column])).toBe(row.configuration);
    }
  }
});

test("no address and no spelling belongs to two products", () => {
  expect(new Set(KNOWN_PRODUCTS.map(({ id }) => id)).size).toBe(KNOWN_PRODUCTS.length);
  for (const product of KNOWN_PRODUCTS) {
    const spellings = product.configurations.flatMap(({ names }) => Object.values(names));
    for (const name of [product.name, ...spellings]) expect(knownByName(name)).toBe(product);
  }
});

test("a name joins a product whatever its hyphens, but never an account's system", () => {
  expect(knownProductOf({ name: "GPT 5.5" }).name).toBe("GPT-5.5");
  expect(knownProductOf({ name: "GPT 55" })).toBeUndefined();
  expect(knownProductOf({ name: "GPT-5.5", ownerId: "ann" })).toBeUndefined();
});

test("a test is a maker's own whatever the company's ending, and never an unknown maker's", () => {
  expect(isOwnTest({ maker: "Llama Index, Inc." }, "LlamaIndex")).toBe(true);
  expect(isOwnTest({ maker: "OpenAI" }, "Contextual AI")).toBe(false);
  expect(isOwnTest({ maker: "" }, "")).toBe(false);
});

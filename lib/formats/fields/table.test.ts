import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fieldTableOf, withFieldTable } from "../../gold/rules/field-table";
import { listFields } from "../../gold/rules/list-fields";
import { schemaFaults, scoreDocument, unwrapSchema, followReference } from "../../scoring";
import { hasSharedData, SHARED_DATA } from "../../testing/shared-data";
import { Shape } from "../predictions/answer/shape";
import { readTable } from "./read-table";
import { renameAnswer, renameValue } from "./rename";
import { childrenIn, holdsFields, keyOfName, outline } from "./rows";
import { writeTable } from "./write-table";

const text = { type: "string" };
const nullable = (schema) => ({ anyOf: [schema, { type: "null" }], default: null });

/** As Pydantic and others write them, with much that no table shows. */
const AWKWARD = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  required: ["invoice_number", "billing"],
  additionalProperties: false,
  properties: {
    invoice_number: { ...text, title: "Invoice Number", pattern: "^A", "x-critical": true },
    status: nullable({ $ref: "#/$defs/Status" }),
    billing: { $ref: "#/$defs/Address", description: "Who pays" },
    shipping: nullable({ $ref: "#/$defs/Address" }),
    same: { $ref: "#/properties/invoice_number" },
    lines: nullable({ type: "array", minItems: 1, items: { $ref: "#/$defs/Line" } }),
    tree: { $ref: "#/$defs/Tree" },
    rates: { type: "object", additionalProperties: { type: "number" } },
    either: { type: ["string", "number"] },
    pair: { type: "array", prefixItems: [text, { type: "number" }] },
    "a.b[0]": { type: "array", items: text },
    anything: true,
  },
  $defs: {
    Status: { enum: ["open", "paid"], type: "string", description: "Its state" },
    Address: { type: "object", required: ["city"], properties: { city: text, zip: text } },
    Line: {
      type: "object",
      properties: { amount: { type: "number", evaluation_config: "number_exact" } },
    },
    Tree: {
      type: "object",
      properties: { name: text, parts: { type: "array", items: { $ref: "#/$defs/Tree" } } },
    },
  },
};

const edited = (schema, edits, options) =>
  writeTable(
    schema,
    readTable(schema).map((row) => ({ ...row, ...edits[JSON.parse(row.id).join(".")] })),
    options,
  );

const named = (name) => ({ name, key: keyOfName(name) });

/** With its references filled in some way down, so that a definition and its copy compare equal. */
function meaningOf(whole) {
  const root = unwrapSchema(whole);
  const once = (schema, depth) => {
    if (Array.isArray(schema)) return schema.map((each) => once(each, depth));
    if (typeof schema !== "object" || !schema) return schema === true ? {} : schema;
    const { $ref, ...rest } = schema;
    if (typeof $ref === "string") return once({ ...followReference(root, $ref), ...rest }, depth);
    const kept = Object.entries(rest).filter(
      ([key]) => !/^(\$defs|definitions|x-formerly)$/.test(key),
    );
    return depth > 14
      ? {}
      : Object.fromEntries(kept.map(([key, each]) => [key, once(each, depth + 1)]));
  };
  return once(root, 0);
}

const shown = (rows) =>
  outline(rows).map(({ row, field }) => [
    field,
    row.name,
    row.type,
    row.description,
    row.type === "choice" && row.choices,
  ]);

const EDITS = fc.array(
  fc.record({
    at: fc.nat(),
    how: fc.constantFrom("rename", "describe", "undescribe", "retype", "remove", "add", "move"),
    type: fc.constantFrom("text", "number", "integer", "date", "boolean", "choice", "texts"),
  }),
  { minLength: 1, maxLength: 6 },
);

function afterEdits(stored, edits) {
  return edits.reduce((rows, { at, how, type }, step) => {
    const row = rows[at % rows.length];
    const patch = (changes) => rows.map((each) => (each === row ? { ...each, ...changes } : each));
    const typed = { type, choices: ["x", "y"] };
    const canLeave = childrenIn(rows)(row.parent).length > 1;
    if (how === "rename") return patch(named(`New name ${step}`));
    if (how === "describe") return patch({ description: `Said ${step}` });
    if (how === "undescribe") return patch({ description: "" });
    if (how === "retype") return holdsFields(row) ? rows : patch(typed);
    if (how === "move") return canLeave ? patch({ parent: "", ...named(`Moved ${step}`) }) : rows;
    if (how === "remove")
      return canLeave ? outline(rows.filter((each) => each !== row)).map((line) => line.row) : rows;
    return [
      ...rows,
      {
        id: `new ${step}`,
        parent: row.parent,
        description: "",
        ...named(`Added ${step}`),
        ...typed,
      },
    ];
  }, stored);
}

function expectRoundTrip(schema, numRuns) {
  const stored = readTable(schema);
  expect(
    withFieldTable(
      schema,
      fieldTableOf(schema).rows.map((row) => ({ ...row, rule: undefined })),
    ),
  ).toBe(schema);
  const ruled = fieldTableOf(schema).rows.flatMap(({ rule }) => rule?.field ?? []);
  expect(ruled).toEqual(listFields(schema).map(({ field }) => field));

  // Every field is rewritten twice, and only what was edited may differ in the end.
  const away = writeTable(
    schema,
    stored.map((row) => ({
      ...row,
      key: `${row.key}_x`,
      name: row.name === row.key ? `${row.key}_x` : `${row.name} x`,
    })),
  );
  const back = writeTable(
    away,
    readTable(away).map((row, at) => ({ ...row, key: stored[at].key, name: stored[at].name })),
  );
  expect(meaningOf(back)).toEqual(meaningOf(schema));
  expect(Object.keys(back)).toEqual(Object.keys(schema));

  const holds = (edits) => {
    const rows = afterEdits(stored, edits);
    const written = writeTable(schema, rows);
    expect(schemaFaults(written, "declared")).toEqual([]);
    expect(shown(readTable(written))).toEqual(shown(rows));
  };
  fc.assert(fc.property(EDITS, holds), { seed: 1, numRuns });
}

test("any edit is read back as it was made, and nothing else changes", () => {
  expectRoundTrip(AWKWARD, 200);
  expectRoundTrip({ name: "Wrapped", schema_definition: AWKWARD }, 10);
});

test("a field is renamed where it is required, and not where its definition is shared", () => {
  const schema = edited(AWKWARD, { billing: named("Payer"), "billing.city": named("Town / city") });
  expect(schema.required).toEqual(["invoice_number", "payer"]);
  expect(schema.properties.payer).toEqual({
    type: "object",
    title: "Payer",
    description: "Who pays",
    required: ["town_city"],
    properties: { town_city: { ...text, title: "Town / city", "x-formerly": ["city"] }, zip: text },
    "x-formerly": ["billing"],
  });
  expect(schema.properties.shipping).toEqual(AWKWARD.properties.shipping);
});

test("an answer's values, places and confidence follow one rename after another", () => {
  const once = edited(AWKWARD, {
    lines: named("rows"),
    "lines.amount": named("net"),
    "a.b[0]": named("c"),
  });
  const twice = edited(once, { "rows.net": named("sum") });
  const answer = {
    output: { lines: [{ amount: 1, sum: "meant something else" }, { net: 2 }], "a.b[0]": ["x"] },
    citations: [{ field_path: "lines[0].amount", page: 1 }],
    confidence: { "a.b[0][0]": 0.5 },
  };
  expect(renameAnswer(answer, Shape.of(twice))).toEqual({
    output: { rows: [{ sum: 1 }, { sum: 2 }], c: ["x"] },
    citations: [{ field_path: "rows[0].sum", page: 1 }],
    confidence: { "c[0]": 0.5 },
  });
});

test("no field takes a name under which another's answers were given", () => {
  const swap = { status: named("either"), either: named("status") };
  expect(() => edited(AWKWARD, swap)).toThrow("another field cannot take that name");
  expect(Shape.of(edited(AWKWARD, swap, { named: "nothing" })).renamed).toBeUndefined();
});

test.each([
  [{ status: named("either") }, "Two fields are called “either”."],
  [{ status: named("?") }, "needs a name"],
  [{ status: { type: "table" } }, "has no field in it"],
  [{ billing: { parent: '["billing"]' } }, "do not make a table"],
])("a table with %j is refused", (edits, message) => {
  expect(() => edited(AWKWARD, edits)).toThrow(message);
});

describe.skipIf(!hasSharedData)("real schemas", () => {
  const read = (name) => JSON.parse(readFileSync(join(SHARED_DATA, name), "utf8"));
  const names = hasSharedData ? readdirSync(SHARED_DATA, { recursive: true }) : [];

  test("each makes the round trip", () => {
    const schemas = names.filter((name) => /schema.*\.json$/.test(name));
    expect(schemas.length).toBeGreaterThanOrEqual(60);
    for (const name of schemas) expectRoundTrip(read(name), 5);
  }, 60_000);

  test("renaming every field changes no system's score", () => {
    for (const name of names.filter((each) => each.startsWith("docubench/labels/"))) {
      const schema = read(name.replace("labels", "schemas"));
      const gold = read(name);
      const { data: output } = read(name.replace("labels", "results/gpt"));
      const rows = readTable(schema).map((row, at) => ({ ...row, ...named(`Bank ${at} code`) }));
      const renamed = withFieldTable(schema, rows);
      const follow = (value) => renameValue(value, Shape.of(renamed));
      const cells = (document, answer) =>
        scoreDocument({ ...document, rules: [] }, { output: answer }, "declared").cells;
      const before = cells({ schema, gold }, output);
      expect(before.correct, name).toBeGreaterThan(0);
      expect(cells({ schema: renamed, gold: follow(gold) }, follow(output)), name).toEqual(before);
    }
  }, 60_000);
});

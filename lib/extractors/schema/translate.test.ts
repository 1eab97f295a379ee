import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { withBenchmark } from "../../formats/benchmark/read";
import { scoreDocument } from "../../scoring";
import { publicSchema } from "../public-schema";
import { SERVICES } from "../services";
import { fillIn } from "../testing/fill-in";
import { schemaFault } from "../testing/service-rules";
import { translate } from "./translate";

const DATA = join(import.meta.dirname, "../../../../shared/data");
const NAMES = [...SERVICES.keys()];
const WITH_DIALECT = NAMES.filter((name) => SERVICES.get(name).dialect);

const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const list = (items) => ({ type: "array", items });
const translateFor = (name, schema) => translate(schema, SERVICES.get(name).dialect);

/** Sends a schema, has it answered without fault, and puts the answer back. */
function thereAndBack(name, schema, value) {
  const translation = translateFor(name, schema);
  expect(schemaFault(name, translation.schema)).toBeUndefined();
  const answer = SERVICES.get(name).dialect ? fillIn(translation.schema, value) : value;
  return { answer, sent: translation.schema, ...translation.restore(answer) };
}

describe.each(WITH_DIALECT)("%s", (name) => {
  test.each([
    ["a list at the root", list(object({ a: text })), [{ a: "x" }]],
    ["a value at the root", { type: "number" }, 3],
    [
      "awkward names",
      object({ id: text, id_: text, "Größe (cm)": text, 名前: text, 住所: text, "a.b": text }),
      { id: "1", id_: "2", "Größe (cm)": "3", 名前: "4", 住所: "5", "a.b": "6" },
    ],
    ["names like a service's own", object({ a: text, a_score: text }), { a: "x", a_score: "y" }],
    [
      "references and allOf",
      object(
        { a: { allOf: [{ $ref: "#/$defs/row" }, object({ c: text })] } },
        { $defs: { row: object({ b: { type: "integer", minimum: 1, default: 1 } }) } },
      ),
      { a: { b: 2, c: "x" } },
    ],
    [
      "enums",
      object({ a: { enum: ["x", null] }, b: { enum: [1, 2] }, c: list({ enum: ["y"] }) }),
      { a: "x", b: 2, c: ["y"] },
    ],
    [
      "several types",
      object({ a: list({ type: ["string", "number"] }), b: { type: ["boolean", "integer"] } }),
      { a: [1.5, "007", "1.50", "x", "true"], b: true },
    ],
    ["any value", object({ a: {}, b: {}, c: {} }), { a: { x: [1] }, b: "text", c: 2 }],
    ["lists of lists", object({ a: list(list({ type: "number" })) }), { a: [[1, 2], [3]] }],
    [
      "a tuple",
      object({ a: { type: "array", prefixItems: [text, { type: "number" }] } }),
      { a: ["x", 1] },
    ],
    [
      "a map",
      object({ a: { type: "object", additionalProperties: list(text) } }),
      { a: JSON.parse('{"x y": ["1"], "__proto__": []}') },
    ],
    [
      "a map with fields",
      object({ a: text }, { patternProperties: { "^n": { type: "number" } } }),
      { a: "x", n1: 1 },
    ],
    [
      "a choice of shapes",
      object({ a: list({ anyOf: [text, list(text), object({ b: text })] }) }),
      { a: ["x", ["y"], { b: "z" }] },
    ],
  ])("takes %s, and gives it back", (_, schema, value) => {
    expect(thereAndBack(name, schema, value).output).toEqual(value);
  });

  test("can say that a value is absent", () => {
    const schema = object({ a: { type: ["number", "null"] }, b: text }, { required: ["a", "b"] });
    const { schema: sent, restore } = translateFor(name, schema);
    const accepts = new Ajv({ strict: false }).compile(sent);
    const answer = [{ a: null, b: "x" }, { b: "x" }].find((each) => accepts(each));
    expect(restore(answer).output).toEqual({ a: null, b: "x" });
  });

  test("says in the description what the service has no keyword for", () => {
    const due = { type: "string", format: "date", description: "When to pay." };
    const { schema } = translateFor(name, object({ due }));
    expect(schema.properties.due.description).toBe('When to pay. (format: "date")');
  });
});

test("refuses a schema that refers to itself, or unfolds without end", () => {
  expect(() => translateFor("datalab", object({ parts: list({ $ref: "#" }) }))).toThrow(
    /refers to itself at "parts/,
  );
  const $defs = { 30: text };
  for (let at = 0; at < 30; at++) {
    const next = { $ref: `#/$defs/${at + 1}` };
    $defs[at] = object({ a: next, b: next });
  }
  expect(() => translateFor("datalab", { $ref: "#/$defs/0", $defs })).toThrow("too many fields");
});

test("refuses what lies too deep, or is too wide", () => {
  const nested = (levels) => (levels ? object({ a: nested(levels - 1) }) : text);
  expect(schemaFault("extend", translateFor("extend", nested(6)).schema)).toBeUndefined();
  expect(() => translateFor("extend", nested(7))).toThrow('"a.a.a.a.a.a" lies deeper than the 5');
  const wide = object(
    Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [`k${at}`, text])),
  );
  expect(() => translateFor("llamaextract", wide)).toThrow("5,001 properties");
});

test("moves paths with their values, and says what it changed", () => {
  const schema = list(object({ id: text, by: { type: "object", additionalProperties: text } }));
  const { pathOf } = thereAndBack("extend", schema, [{ id: "1", by: { ann: "x" } }]);
  expect(["result[0].id_", "result[0].by[0].entry", "result[0].by[0].key"].map(pathOf)).toEqual([
    "[0].id",
    "[0].by.ann",
    undefined,
  ]);
  expect(translateFor("extend", schema).notes).toContain('"[].id" is renamed "id_", and put back');
});

test("a service without a dialect gets the schema as it is, or inside an object", () => {
  const tree = object({ parts: list({ $ref: "#" }) });
  expect(translateFor("reducto", tree).schema).toBe(tree);
  const { output, pathOf } = translateFor("reducto", list(text)).restore({ extracted_data: ["x"] });
  expect([output, pathOf("extracted_data[0]")]).toEqual([["x"], "[0]"]);
});

describe.skipIf(!existsSync(DATA))("the public benchmarks", () => {
  test("every schema is one that each service takes, once translated", () => {
    const paths = readdirSync(DATA, { recursive: true }).filter((path) =>
      /schema.*\.json$/.test(path),
    );
    expect(paths.length).toBeGreaterThanOrEqual(60);
    for (const path of paths) {
      const schema = publicSchema(JSON.parse(readFileSync(join(DATA, path), "utf8")));
      for (const name of NAMES)
        expect(schemaFault(name, translateFor(name, schema).schema), path).toBeUndefined();
    }
  });

  test.each(["docubench", "contextual"])(
    "%s's ground truth scores the same after the round trip",
    (folder) =>
      withBenchmark(join(DATA, folder), async ({ entries, rulebook }) => {
        expect(entries.length).toBeGreaterThan(20);
        for (const entry of entries) {
          const document = entry.read(entry.source());
          const schema = publicSchema(document.schema);
          const countsOf = (output) => scoreDocument(document, { output }, rulebook).cells;
          const perfect = countsOf(document.gold);
          expect(perfect.correct).toBeGreaterThan(0);
          for (const name of NAMES) {
            const { output } = thereAndBack(name, schema, document.gold);
            expect(countsOf(output), `${entry.id} through ${name}`).toEqual(perfect);
          }
        }
      }),
  );
});

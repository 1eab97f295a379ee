import { describe, expect, it } from "vitest";
import { folderWith, lines, refusal, SCHEMA, zipOf } from "../../test-files";
import { pagesOf } from "../document-files";
import { loadDocument, withBenchmark } from "../read";

const A = { total: 1 };
const B = { total: 2 };

const read = (files) =>
  withBenchmark(folderWith(files), ({ entries }) =>
    Promise.all(
      entries.map(async (entry) => {
        const { document } = loadDocument(entry, "declared");
        const pages = entry.file?.name.endsWith(".pdf")
          ? null
          : await pagesOf(entry.file, document.pages);
        return { ...document, file: entry.file?.name, pages };
      }),
    ),
  );
const brief = async (files) => (await read(files)).map(({ id, gold, file }) => [id, gold, file]);
const enclosed = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, each]) => [`set-main/${name}`, each]));

describe.each([
  [
    "a gold folder, with documents anywhere",
    {
      "schema.json": SCHEMA,
      "ground_truth/a.json": A,
      "ground_truth/b.pdf.json": B,
      "2024/A.PDF": "x",
      "2024/a.txt": "x",
      "b.png": "x",
      "README.md": "x",
    },
    [
      ["a", A, "2024/A.PDF"],
      ["b", B, "b.png"],
    ],
  ],
  [
    "a schema each, beside saved runs",
    {
      "schemas/a.json": SCHEMA,
      "schemas/b.json": SCHEMA,
      "labels/a.json": A,
      "documents/a.json": B,
      "results/x/b.csv": "x",
    },
    [
      ["a", A, "documents/a.json"],
      ["b", null, undefined],
    ],
  ],
  [
    "a folder each",
    {
      "a/schema.json": SCHEMA,
      "a/gold.json": A,
      "a/scan.tiff": "x",
      "b/schema.json": SCHEMA,
      "b/document.pdf": "x",
    },
    [
      ["a", A, "a/scan.tiff"],
      ["b", null, "b/document.pdf"],
    ],
  ],
  [
    "a folder each, and one schema",
    { "schema.json": SCHEMA, "a/ground_truth.json": A, "a/doc.pdf": "x", "b/doc.pdf": "x" },
    [
      ["a", A, "a/doc.pdf"],
      ["b", null, "b/doc.pdf"],
    ],
  ],
  [
    "no gold yet",
    { "schema.json": SCHEMA, "v1.2.pdf": "x", "b.docx": "x", "answers.csv": "x", "run.py": "x" },
    [
      ["b", null, "b.docx"],
      ["v1.2", null, "v1.2.pdf"],
    ],
  ],
  [
    "records, one of them flat",
    {
      "schema.json": SCHEMA,
      "gold.jsonl": lines({ id: 17, output: A }, { file: "pdfs/b.pdf", ...B }),
      "pdfs/0017.pdf": "x",
      "pdfs/b.pdf": "x",
    },
    [
      ["0017", A, "pdfs/0017.pdf"],
      ["b", B, "pdfs/b.pdf"],
    ],
  ],
  [
    "a sheet, with an old copy that is no document",
    {
      "schema.json": SCHEMA,
      "gold.csv": "file,total\na.pdf,1\n",
      "gold (1).csv": "x",
      "a.pdf": "x",
      "b.pdf": "x",
    },
    [
      ["a", A, "a.pdf"],
      ["b", null, "b.pdf"],
    ],
  ],
  [
    "two sets with the same stems",
    {
      "x/schema.json": SCHEMA,
      "x/gold/a.json": A,
      "x/a.pdf": "x",
      "y/schema.json": SCHEMA,
      "y/gold/a.json": B,
    },
    [
      ["x/a", A, "x/a.pdf"],
      ["y/a", B, undefined],
    ],
  ],
])("%s", (_, files, expected) => {
  it("is read from a folder, and from inside another in a zip", async () => {
    expect(await brief(files)).toEqual(expected);
    expect(await brief({ "set.zip": await zipOf(enclosed(files)) })).toEqual(
      expected.map(([id, gold, file]) => [id, gold, file && `set-main/${file}`]),
    );
  });
});

it("leaves whole a document that is a zip, and unpacks a zip of documents", async () => {
  const zip = await zipOf({ "gold/c.json": B });
  const gold = { "gold/a.json": A, "gold/b.json": A, "gold/d.json": A };
  const scans = await zipOf({ "d.png": "x" });
  const files = { "schema.json": SCHEMA, ...gold, "a.zip": zip, "b.pptx": zip, "scans.zip": scans };
  expect(await brief(files)).toEqual([
    ["a", A, "a.zip"],
    ["b", A, "b.pptx"],
    ["d", A, "d.png"],
  ]);
});

it.each([
  ["sources.json", [{ doc_id: "a", name: "Lease", pages: 4, lang: "he", ftype: "docx" }]],
  ["metadata.csv", "File;Title;Pages;Language\na.docx;Lease;4;he\n"],
])("takes titles, pages and tags from %s", async (name, list) => {
  expect(
    await read({ "schema.json": SCHEMA, "a.docx": "x", "b.png": "x", [name]: list }),
  ).toMatchObject([
    { title: "Lease", pages: 4, tags: ["language:he", "file_type:docx"] },
    { pages: 1, tags: ["file_type:png"] },
  ]);
});

it.each([
  [
    /gold\/b.json has no schema/,
    { "schemas/a.json": SCHEMA, "schemas/c.json": SCHEMA, "gold/b.json": B },
  ],
  [
    /ground truth in both/,
    { "schema.json": SCHEMA, "gold/a.json": A, "gold.csv": "id,total\na,2" },
  ],
  [/Line 1 names no document/, { "schema.json": SCHEMA, "gold.jsonl": lines(A) }],
  [/key "total" twice/, { "schema.json": SCHEMA, "gold/a.json": '{"total": 1, "total": 2}' }],
  [
    /key "total" twice/,
    { "schema.json": SCHEMA, "gold.jsonl": '{"id": "a", "total": 1, "total": 2}' },
  ],
  [/Save it as .xlsx/, { "schema.json": SCHEMA, "gold.xls": "x" }],
  [
    /declares no field/,
    { "schema.json": { total: "number", items: { a: "string" } }, "a.pdf": "x" },
  ],
])("refuses: %s", (message, files) =>
  expect(read(files)).rejects.toMatchObject(refusal("bad_input", message)),
);

it.each([
  (schema) => ({ type: "json_schema", json_schema: { name: "a", schema } }),
  (schema) => [{ type: "function", function: { parameters: schema } }],
  (schema) => ({ name: "a", input_schema: JSON.stringify(schema) }),
])("reads a wrapped schema, and lowers only its types", async (wrap) => {
  const schema = (object, string) => ({
    type: object,
    properties: { type: { type: [string], default: "STRING" }, schema: { $ref: "#/$defs/a" } },
    $defs: { a: { anyOf: [{ type: string }] } },
  });
  const [document] = await read({ "schema.json": wrap(schema("OBJECT", "STRING")), "a.pdf": "x" });
  expect(document.schema).toEqual(schema("object", "string"));
});

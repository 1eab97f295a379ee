import { describe, expect, it } from "vitest";
import { lines, readUpload, refusal } from "../../test-files";
import { batchIdOf, DocumentNames } from "../../entries/names";

const ANSWER = { total: 3, rows: [{ item: "oar" }] };
const TEXT = JSON.stringify(ANSWER);
const fenced = (text) => `\`\`\`json\n${text}\n\`\`\``;

describe("the answer is found", () => {
  it.each([
    ["deep below", { "a.json": { job: { steps: [{ log: 1 }, { out: ANSWER }] } } }],
    ["in text in text", { "a.json": { body: JSON.stringify({ reply: fenced(TEXT) }) } }],
    ["below a root with fewer keys", { "a.json": { name: "run 7", data: ANSWER } }],
    ["beside an empty error", { "a.json": { error: "", data: ANSWER } }],
    [
      "beside its schema",
      { "a.json": { asked: { type: "object", properties: { ...ANSWER, name: {} } }, got: ANSWER } },
    ],
    ["beside its scores", { "a.json": { confidence: { total: 1, rows: 1 }, data: ANSWER } }],
    ["twice the same", { "a.json": { raw: TEXT, parsed: ANSWER } }],
    ["in a list of one wrapper", { "a.json": [{ data: ANSWER }] }],
    [
      "in wrapped leaves",
      { "a.json": { total: { value: 3 }, rows: [{ item: { value: "oar", confidence: "low" } }] } },
    ],
    ["in a line without an output", { "p.jsonl": { custom_id: "a", prediction: ANSWER } }],
    ["among a line's own keys", { "p.jsonl": { id: "a", ...ANSWER, cost_usd: 1 } }],
    ["by the key that fits", { "p.json": [{ id: "req_1", key: "a", output: ANSWER }] }],
    ["by its file if its id fits nothing", { "a.json": { id: "req_1", output: ANSWER } }],
    ["in one line named by its file", { "a.jsonl": lines({ data: ANSWER }) }],
    ["by a folder further up", { "out/a/0/custom/result.json": ANSWER }],
    ["in a table by its index", { "p.json": { 0: { id: "a", output: ANSWER } } }],
    ["in the last fence", { "a.txt": `First:\n${fenced("{}")}\nBetter:\n${fenced(TEXT)}\nDone.` }],
    ["in a fence inside a sentence", { "a.json": `It is \`\`\`json ${TEXT}\`\`\` I think.` }],
    ["after thoughts that never opened", { "a.md": `Hm, ${fenced("{}")}</think>\n${TEXT}` }],
    ["beside the document's own text", { "a.md": `# Page 1\n${fenced("x")}`, "a.json": ANSWER }],
    [
      "beside NaN",
      { "a.json": `{"cost": NaN, "score": -Infinity, "error": NaN, "data": ${TEXT}}` },
    ],
  ])("%s", async (_, files) => {
    const { outputs, problems } = await readUpload(files);
    expect({ outputs, problems }).toEqual({ outputs: { "g/a": ANSWER }, problems: [] });
  });

  it("among the other files of its folder", async () => {
    const { outputs, problems } = await readUpload({
      "a/meta.json": { pages: 2 },
      "a/out.json": ANSWER,
    });
    expect(outputs).toEqual({ "g/a": ANSWER });
    expect(problems).toEqual([expect.stringContaining("a/meta.json: Passed over")]);
  });

  it("whole, if its strings hold fences, thoughts or NaN", async () => {
    const answer = { name: 'a ```b``` </think> \\" NaN' };
    const text = JSON.stringify(answer);
    const { outputs } = await readUpload({
      "p.jsonl": lines({ id: "a", output: text }, `{"id": "b", "pages": NaN, "output": ${text}}`),
    });
    expect(outputs).toEqual({ "g/a": answer, "g/b": answer });
  });

  it("and its own id does not move it to another document", async () => {
    const schema = { properties: { id: {}, total: {} } };
    const { outputs } = await readUpload({ "a.json": { id: "b", total: 1 } }, { schema });
    expect(outputs).toEqual({ "g/a": { id: "b", total: 1 } });
  });
});

describe("a zero is never silent", () => {
  it.each([
    [{ sum: 3 }, /none of the schema's keys.*It has "sum"/],
    [{ status: "ok", data: {} }, /none of the schema's keys/],
    [[{ sum: 3 }], /items have none of the schema's keys/],
    ["42", /none of the schema's keys/],
    [{ data: TEXT.slice(0, -3) }, /cut off/],
    [{ output: "<think>So the total" }, /cut off/],
    [{ output: "{'total': None}" }, /Python/],
    [{ pages: [{ total: 1, name: "x" }, { total: 2 }] }, /fullest of 2 answers/],
    [{ total: 1, other: { total: 2 } }, /top level is scored.*"other"/],
    ['{"data": {\n"total": NaN}}', /\(NaN\). Line 2/],
  ])("%j", async (content, problem) => {
    expect((await readUpload({ "a.json": content })).problems.join("\n")).toMatch(problem);
  });

  it("a table by columns is refused", async () => {
    const table = { columns: ["id", "output"], data: [["a", ANSWER]] };
    await expect(readUpload({ "p.json": table })).rejects.toMatchObject(
      refusal("bad_input", /orient/),
    );
  });
});

describe("a tie", () => {
  const tied = { draft: { total: 1, name: "x" }, final: ANSWER };
  it.each([
    ["a file", { "a.json": tied }],
    ["a record's text", { "p.jsonl": { id: "a", output: JSON.stringify(tied) } }],
    [
      "a model's reply",
      { "a.json": { choices: [{ message: { content: JSON.stringify(tied) } }] } },
    ],
  ])("in %s is listed, and settled by one of its places", async (_, files) => {
    const { outputs, check } = await readUpload(files);
    expect(outputs).toEqual({ "g/a": "ambiguous" });
    expect(check.ambiguousPlaces).toEqual(["draft", "final"]);
    for (const answerPath of ["final", "$.final", "/final"])
      expect(await readUpload(files, { answerPath })).toMatchObject({
        outputs: { "g/a": ANSWER },
        problems: [],
      });
  });

  it("takes no other place where the chosen one is absent", async () => {
    const files = { "a.json": { draft: ANSWER }, "b.json": ANSWER };
    const { outputs, problems } = await readUpload(files, { answerPath: "final" });
    expect(outputs).toEqual({ "g/a": "empty", "g/b": ANSWER });
    expect(problems).toEqual([expect.stringContaining('nothing at the answer path "final"')]);
  });
});

it("keeps the highest confidence of each path, and lists what it leaves out", async () => {
  const { predictions, problems, check } = await readUpload({
    "a.json": {
      data: { ...ANSWER, total: { value: 3, confidence: 0 } },
      citations: [
        { field_path: "/rows/0/item", confidence: 0.9 },
        { field_path: "$['rows'][0]['item']", page: 1, confidence: 0.2 },
        { field_path: "data.total", page: 1 },
      ],
      confidence: { "rows.0.item": 0.5, rows: [0.4], total: 85, sum: 1 },
    },
  });
  const { citations, confidence } = predictions[0].answer;
  expect(confidence).toEqual({ "rows[0].item": 0.9, "rows[0]": 0.4, total: 0 });
  expect(citations.map(({ field_path }) => field_path)).toEqual(["rows[0].item", "total"]);
  expect(problems.join("\n")).toMatch(/name nothing.*"sum".*\n.*not from 0 to 1.*"total"/);
  expect(check).toMatchObject({ withConfidence: 1, withCitations: 1, withCost: 0, missing: 2 });
});

it("counts what a failed run-llama document cost", async () => {
  const { predictions } = await readUpload({
    "_errors.json": [
      { example_id: "g/a", error: "x" },
      { example_id: "g/b", error: "x", cost_usd: 2 },
    ],
    "g/a.cost.json": { known_cost_usd: 1, total_cost_usd: 1, cost_complete: true },
    "g/c.cost.json": { known_cost_usd: 3, total_cost_usd: 3, cost_complete: true },
  });
  expect(predictions).toMatchObject([1, 2, 3].map((costUsd) => ({ costUsd, failure: {} })));
});

it("gives ids that fit a batch, and matches them back", () => {
  const ids = [
    "plain-1",
    "a/b",
    "a_b",
    "a b",
    "請求書",
    `${"x".repeat(70)}1`,
    `y${"x".repeat(70)}1`,
  ];
  const names = new DocumentNames(ids);
  for (const id of ids) {
    expect(batchIdOf(id)).toMatch(/^[a-zA-Z0-9_-]{1,64}$/);
    expect(names.find(batchIdOf(id))).toBe(id);
  }
});

it.each([
  ["long/report-1x", "long/report-1"],
  ["acme.v2.finl.json", "p/acme.v2.final"],
  ["long_report-1", "long/report-1"],
  ["out/reciept/result.json", "p/receipt"],
])("the id nearest to %s is %s", (name, id) => {
  const ids = ["short/report-1", "long/report-1", "p/acne", "p/acme.v2.final", "p/receipt"];
  expect(new DocumentNames(ids, new Set([name])).nearest(name)).toBe(id);
});

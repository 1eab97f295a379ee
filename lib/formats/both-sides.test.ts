import { join } from "node:path";
import { describe, expect, it } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { scoreFiles } from "../evaluate/score-files";
import { withUnpackedAnswers } from "./disk/archives";
import { withBenchmark } from "./benchmark/read";
import { listPath } from "./disk/files";
import { folderWith, lines, patched, readUpload, refusal, zipOf } from "./test-files";

const object = (properties) => ({ type: "object", properties });
const text = { type: "string" };
const number = { type: "number" };
const schema = object({
  shop: text,
  total: number,
  lines: { type: "array", items: object({ item: text, price: number }) },
});
const A = {
  shop: "Fern",
  total: 30.5,
  lines: [
    { item: "Bolts", price: 10 },
    { item: "Nuts", price: 20.5 },
  ],
};
const B = { shop: "Oak", total: 7, lines: [{ item: "Tape", price: 7 }] };
const WRONG = { shop: "Elm", total: 1, lines: [] };
const TRUTH = { "gold/a1.json": A, "gold/b2.json": B };
const ANSWERS = { "a1.json": A, "b2.json": B };
const DOCUMENTS = { "a1.png": "x", "b2.png": "x" };

const inside = (folder, files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]),
  );
const quoted = (value) => `"${JSON.stringify(value).replaceAll('"', '""')}"`;

async function score(benchmark, answers, { picks = {}, truthPicks = {} } = {}) {
  const folder = folderWith({
    ...inside("benchmark", { "schema.json": schema, ...benchmark }),
    ...inside("run", answers),
  });
  const files = await listPath(join(folder, "run"));
  const run = (read) => withUnpackedAnswers(files, (each) => scoreFiles(read, each, { picks }));
  const report = await withBenchmark(join(folder, "benchmark"), run, undefined, truthPicks);
  const { valueF1, documents } = report.summary;
  return {
    ...report,
    valueF1,
    scored: documents,
    said: report.problems.map((each) => each.message).join("\n"),
  };
}

const merged = (value, span) => ({ value, ...span });
const workbooks = {
  tabs: await writeExcelFile([
    {
      sheet: "Bills",
      data: [
        ["File", "Shop", "Total"],
        ["a1.pdf", "Fern", 30.5],
        ["b2.pdf", "Oak", 7],
      ],
    },
    {
      sheet: "Lines",
      data: [
        ["File", "Item", "Price"],
        ["a1.pdf", "Bolts", 10],
        ["a1.pdf", "Nuts", 20.5],
        ["b2.pdf", "Tape", 7],
      ],
    },
  ]).toBuffer(),
  merged: await writeExcelFile([
    [merged("Total", { columnSpan: 5 }), null, null, null, null],
    [
      ...["file", "shop", "total"].map((each) => merged(each, { rowSpan: 2 })),
      merged("lines", { columnSpan: 2 }),
      null,
    ],
    [null, null, null, "item", "price"],
    [...["a1", "Fern", 30.5].map((each) => merged(each, { rowSpan: 2 })), "Bolts", 10],
    [null, null, null, "Nuts", 20.5],
    ["b2", "Oak", 7, "Tape", 7],
  ]).toBuffer(),
};

describe.each([
  ["flat records", "jsonl", lines({ file_name: "a1.png", ...A }, { file_name: "b2.png", ...B })],
  [
    "records with an output",
    "jsonl",
    lines({ doc_id: "a1", output: A }, { doc_id: "b2", output: B }),
  ],
  [
    "a list of records",
    "json",
    [
      { id: "a1", data: A },
      { id: "b2", data: JSON.stringify(B) },
    ],
  ],
  [
    "records under a key",
    "json",
    {
      version: 2,
      documents: [
        { id: "a1", output: A },
        { id: "b2", output: B },
      ],
    },
  ],
  ["an object keyed by document", "json", { "a1.pdf": A, "b2.pdf": B }],
  [
    "a sheet with a row for each field, and no heading for the document",
    "csv",
    "bill,field,value\na1,shop,Fern\na1,total,30.5\na1,lines.item,Bolts\na1,lines.price,10\na1,lines.item,Nuts\na1,lines.price,20.5\nb2,shop,Oak\nb2,total,7\nb2,lines.item,Tape\nb2,lines.price,7",
  ],
  [
    "a sheet of paths to files and JSON",
    "csv",
    `path,output\nin/a1.png,${quoted(A)}\nin/b2.png,${quoted(B)}`,
  ],
  [
    "a sheet of paths",
    "csv",
    "file,shop,total,lines.item,lines.price\na1,Fern,30.5,Bolts,10\n,,,Nuts,20.5\nb2,Oak,7,Tape,7",
  ],
  [
    "a sheet of last keys",
    "csv",
    "File;Shop;Total;Item;Price\na1;Fern;30,50;Bolts;10\na1;Fern;30,50;Nuts;20,5\nb2;Oak;7;Tape;7",
  ],
  [
    "a sheet from pandas",
    "csv",
    `,id,shop,total,lines\n0,a1,Fern,30.5,"[{'item': 'Bolts', 'price': 10}, {'item': 'Nuts', 'price': 20.5}]"\n1,b2,Oak,7.0,"[{'item': ""Tape"", 'price': 7}]"`,
  ],
  ["a sheet with a column of JSON", "csv", `id,output\na1,${quoted(A)}\nb2,${quoted(B)}`],
  [
    "a sheet with a row for each field",
    "csv",
    "document,field,value\na1,shop,Fern\na1,total,30.5\na1,lines.item,Bolts\na1,lines.price,10\na1,lines.item,Nuts\na1,lines.price,20.5\nb2,shop,Oak\nb2,total,7\nb2,lines.item,Tape\nb2,lines.price,7",
  ],
  ["a workbook with a tab for line items", "xlsx", workbooks.tabs],
  ["a workbook with merged headings and cells", "xlsx", workbooks.merged],
])("%s", (_, extension, content) => {
  it("serves as predictions", async () =>
    expect(await score(TRUTH, { [`run.${extension}`]: content })).toMatchObject({
      valueF1: 1,
      said: "",
    }));

  it.each([[{}], [DOCUMENTS]])("serves as ground truth, beside %j", async (documents) =>
    expect(await score({ ...documents, [`gold.${extension}`]: content }, ANSWERS)).toMatchObject({
      valueF1: 1,
      scored: 2,
      said: "",
    }),
  );
});

describe("a copy of the ground truth is never the answer", () => {
  const both = (record) => ({
    "run.jsonl": lines({ id: "a1", ...record(A) }, { id: "b2", ...record(B) }),
  });

  it.each([
    ["alone in a record", both((gold) => ({ expected_output: gold }))],
    ["below a wrapper", both((gold) => ({ case: { trueJsonOutput: gold, response: null } }))],
    ["as text", both((gold) => ({ pred: "", "Gold Standard": JSON.stringify(gold) }))],
    ["named after the task", both((gold) => ({ expected_extraction: gold, result: null }))],
    ["in another language", both((gold) => ({ esperado: gold, obtido: null }))],
    ["as what is actual beside a prediction", both((gold) => ({ actual: gold, predicted: null }))],
    ["as that below a wrapper", both((gold) => ({ case: { y_actual: gold, y_pred: WRONG } }))],
    [
      "as that in columns",
      { "run.csv": "id,actual_total,pred_total,actual_shop\na1,30.5,1,Fern\nb2,7,1,Oak" },
    ],
    ["as that in rows", { "run.csv": "id,field,actual,predicted\na1,total,30.5,1\nb2,total,7,1" }],
    [
      "in a list of its own",
      { "run.json": { gold: [{ id: "a1", ...A }], predictions: [{ id: "b2", ...WRONG }] } },
    ],
    ["in an object of its own", { "run.json": { gold: { a1: A }, predictions: { b2: WRONG } } }],
    ["as the output of a data set", both((gold) => ({ output: gold, my_prediction: WRONG }))],
    ["there, beside a failed prediction", both((gold) => ({ output: gold, predict: null }))],
    ["inside the output", both((gold) => ({ output: { target: gold } }))],
    [
      "in a document's file",
      { "a1.json": { reference: A }, "b2.json": { labels: B, result: WRONG } },
    ],
    [
      "in a document's folder",
      { "a1/ground_truth.json": A, "b2/ground_truth.json": B, "b2/out.json": WRONG },
    ],
    ["in a folder of its own", { ...TRUTH, "mine/b2.json": WRONG }],
    [
      "in a column of JSON",
      { "run.csv": `id,prediction,ground_truth\na1,,${quoted(A)}\nb2,{,${quoted(B)}` },
    ],
    [
      "in marked columns",
      { "run.csv": "id,expected_total,predicted_total,shop (gold)\na1,30.5,1,Fern\nb2,7,1,Oak" },
    ],
  ])("%s", async (_, answers) => expect((await score(TRUTH, answers)).valueF1).toBe(0));

  it("unless an answer path leads to it", async () => {
    const answers = both((gold) => ({ output: WRONG, expected: gold }));
    expect((await score(TRUTH, answers)).check.passedOver).toEqual(["expected"]);
    expect((await score(TRUTH, answers, { picks: { answerPath: "expected" } })).valueF1).toBe(1);
  });

  it("though what is actual is the answer beside what is expected", async () => {
    const answers = both((answer) => ({ actual: answer, expected: WRONG }));
    expect((await score(TRUTH, answers)).valueF1).toBe(1);
  });

  it("but an output stands beside the same prediction, or a note about one", async () => {
    const answers = both((answer) => ({
      output: answer,
      prediction: JSON.stringify(answer),
      prediction_error: null,
    }));
    expect((await score(TRUTH, answers)).valueF1).toBe(1);
  });

  it("though a prediction may be called a label", async () =>
    expect(
      (
        await score(
          TRUTH,
          both((answer) => ({ predicted_labels: answer, labels: WRONG })),
        )
      ).valueF1,
    ).toBe(1));

  it("and in ground truth it wins over an answer's column", async () => {
    const gold = "id,total,expected total,shop\na1,1,30.5,Fern\nb2,1,7,Oak";
    expect(await score({ "gold.csv": gold }, ANSWERS)).toMatchObject({
      valueF1: 1,
      said: "The ground truth has no column for lines, so it is not scored.",
      groundTruth: { passedOver: ["total"], guessedColumns: ["expected total → total"] },
    });
  });
});

describe("a file with more than one side or run", () => {
  const pairs = (record) => lines({ id: "a1", ...record(A) }, { id: "b2", ...record(B) });

  it.each([
    ["jsonl", pairs((gold) => ({ predicted: WRONG, actual: gold }))],
    ["json", { predictions: { a1: WRONG, b2: WRONG }, ground_truth: { a1: A, b2: B } }],
    [
      "json",
      {
        results: [{ id: "a1", ...WRONG }],
        gold: [
          { id: "a1", ...A },
          { id: "b2", ...B },
        ],
      },
    ],
    ["csv", "id,pred_shop,actual_shop\na1,Elm,Fern\nb2,Elm,Oak"],
    ["csv", "id,shop,shop_correct\na1,Fern,True\nb2,Oak,False"],
    ["csv", "id,shop,shop_correct\na1,Elm,Fern\nb2,Elm,Oak"],
    ["csv", "id,field,got,correct,truth\na1,shop,Elm,False,Fern\nb2,shop,Oak,True,Oak"],
  ])("gives its ground truth: %s %j", async (extension, content) =>
    expect(await score({ [`gold.${extension}`]: content }, ANSWERS)).toMatchObject({
      valueF1: 1,
      scored: 2,
    }),
  );

  it("is read under the one key that holds answers, or under a picked one", async () => {
    const run = { model: "m", seconds: { a1: 1, b2: 2 }, results: { a1: A, b2: B } };
    expect(await score(TRUTH, { "run.json": run })).toMatchObject({ valueF1: 1, said: "" });
    const runs = { "run.json": { old: { a1: WRONG }, new: run.results } };
    await expect(score(TRUTH, runs)).rejects.toMatchObject(
      refusal("bad_input", /both "old" and "new".*--answer-path/),
    );
    expect((await score(TRUTH, runs, { picks: { answerPath: "new" } })).valueF1).toBe(1);
  });

  it("is searched below a picked wrapper, but not for ground truth", async () => {
    const record = (gold) => ({ one: { parsed: gold }, two: { parsed: WRONG, expected: gold } });
    const scoreAt = (answerPath) =>
      score(TRUTH, { "run.jsonl": pairs(record) }, { picks: { answerPath } });
    expect(await scoreAt("one")).toMatchObject({
      valueF1: 1,
      check: { formats: [{ place: "one.parsed" }] },
    });
    expect((await scoreAt("two")).valueF1).toBe(0);
  });

  it("leaves nothing to pick where a raw reply repeats the fields", async () => {
    const record = (answer) => ({ ...answer, raw: JSON.stringify(answer), latency_s: 2 });
    expect((await score(TRUTH, { "run.jsonl": pairs(record) })).said).toBe("");
    const edited = (answer) => ({ ...answer, raw: JSON.stringify(WRONG) });
    expect((await score(TRUTH, { "run.jsonl": pairs(edited) })).said).toMatch(/could be at any/);
  });

  it("gives a latency in seconds", async () => {
    const answers = { "run.jsonl": pairs((output) => ({ output, latency_s: 1.5 })) };
    expect((await score(TRUTH, answers)).documents[0].latencyMs).toBe(1500);
  });

  it("asks which column holds the values of a sheet with a row for each field", async () => {
    const files = {
      "gold.csv": "bill,field,as printed,tidied\na1,shop,FERN LTD,Fern\nb2,shop,-,Oak",
    };
    await expect(score(files, ANSWERS)).rejects.toMatchObject(
      refusal("bad_input", /line 1 begins a table.*--truth-path.*as printed, tidied/),
    );
    expect((await score(files, ANSWERS, { truthPicks: { truthPath: "tidied" } })).valueF1).toBe(1);
  });

  it.each([
    "file,model,shop\na1,good,Fern\na1,bad,Elm\nb2,good,Oak\nb2,bad,Elm",
    "System,file,shop\nbad,a1,Elm\n,b2,Elm\ngood,a1,Fern\n,b2,Oak",
    "file,model,shop\na1,bad,Elm\n,good,Fern\nb2,bad,Elm\n,good,Oak",
    "file,model,field,value\na1,good,shop,Fern\na1,bad,shop,Elm\nb2,good,shop,Oak",
    `file,model,output\na1,good,${quoted(A)}\na1,bad,${quoted(WRONG)}\nb2,good,${quoted(B)}`,
  ])("asks which system to read of a sheet that holds several: %j", async (sheet) => {
    const truth = { "gold.csv": "file,shop\na1,Fern\nb2,Oak" };
    const read = (folder) => score(truth, { "run.csv": sheet }, { picks: { folder } });
    for (const pick of [undefined, "god"])
      await expect(read(pick)).rejects.toMatchObject({
        choices: { folder: expect.arrayContaining(["good", "bad"]) },
      });
    expect([(await read("good")).valueF1, (await read("bad")).valueF1]).toEqual([1, 0]);
  });

  const RIVALS = [
    ["bad", "a1", WRONG],
    ["good", "a1", A],
    ["good", "b2", B],
    ["bad", "b2", WRONG],
  ];
  it.each([
    ["run.jsonl", lines(...RIVALS.map(([model, id, output]) => ({ id, model, output })))],
    ["run.jsonl", lines(...RIVALS.map(([system, file, output]) => ({ system, file, ...output })))],
    ["run.json", RIVALS.map(([model, id, output]) => ({ id, output, meta: { model } }))],
  ])("asks the same of %s, whose records name their systems", async (name, content) => {
    const read = (folder) => score(TRUTH, { [name]: content }, { picks: { folder } });
    for (const pick of [undefined, "god"])
      await expect(read(pick)).rejects.toMatchObject({ choices: { folder: ["bad", "good"] } });
    expect([(await read("good")).valueF1, (await read("bad")).valueF1]).toEqual([1, 0]);
  });

  it("does not put another system's broken line on the picked one", async () => {
    const good = Object.entries({ a1: A, b2: B }).map(([id, output]) => ({
      id,
      model: "x",
      output,
    }));
    const file = `{"id": "a1", "model": "y", "output": {"sh\n${lines(...good)}`;
    const picks = { folder: "x" };
    expect((await score(TRUTH, { "run.jsonl": file }, { picks })).valueF1).toBe(1);
  });

  it("does not take each document's fullest answer of several systems'", async () => {
    const short = { shop: "Elm" };
    const file = lines({ id: "a1", by: { x: A, y: short } }, { id: "b2", by: { x: short, y: B } });
    const read = (answerPath) => score(TRUTH, { "run.jsonl": file }, { picks: { answerPath } });
    await expect(read()).rejects.toMatchObject({ choices: { answerPath: ["by.x", "by.y"] } });
    expect((await read("by.x")).valueF1).toBe(0.5);
  });

  it("says so where one key stands in for another's failure", async () => {
    const file = lines({ id: "g/a", x: A, y: null }, { id: "g/b", x: "timed out", y: B });
    const { problems } = await readUpload({ "run.jsonl": file });
    expect(problems[0]).toContain("warning: The answers lie under x and y");
  });

  it("does not join two systems' rows into one list", () =>
    expect(
      score(TRUTH, { "run.csv": "file,model,lines.item\na1,x,Bolts\na1,y,Nuts" }),
    ).rejects.toMatchObject(refusal("bad_input", /"x" and "y".*--folder/)));

  it.each([
    "file,model,shop,total\na1,small,Fern,30.5\nb2,large,Oak,7",
    "file,model,field,value\na1,x,shop,Fern\na1,y,total,30.5\nb2,x,shop,Oak\nb2,y,total,7",
  ])("is one run where each value comes from one model: %j", async (sheet) => {
    const truth = { "gold.csv": "file,shop,total\na1,Fern,30.5\nb2,Oak,7" };
    expect((await score(truth, { "run.csv": sheet })).valueF1).toBe(1);
    await expect(
      score(truth, { "run.csv": sheet.replace("model", "note") }, { picks: { folder: "new" } }),
    ).rejects.toThrow(/no folder, file or system named "new"/);
  });

  it("does not blame a sheet of answers for a fault in the ground truth", () =>
    expect(
      score({ "gold.csv": "id,total\na1,many" }, { "run.csv": "id,total\na1,1" }),
    ).rejects.toMatchObject(refusal("bad_input", /^gold.csv, line 2/)));
});

describe("ground truth under another name", () => {
  it.each([
    ["in a folder that says what it is", { "annotations/a1.json": A, "annotations/b2.json": B }],
    ["with an ending of its own", { "gold/a1_gt.json": A, "gold/b2_gt.json": B }],
    ["in a file that says what it is", { "Ground truth (final).json": { a1: A, b2: B } }],
    ["as the only file of its folder", { "gold/all.json": { a1: A, b2: B } }],
    [
      "in a column that says what it is",
      { "metadata.csv": `file_name,label\na1.png,${quoted(A)}\nb2.png,${quoted(B)}` },
    ],
  ])("is found %s", async (_, files) =>
    expect(await score({ ...DOCUMENTS, ...files }, ANSWERS)).toMatchObject({
      valueF1: 1,
      scored: 2,
    }),
  );

  it("is offered and not guessed where its name says nothing", async () => {
    const files = { ...DOCUMENTS, "key/a1.txt": A, "key/b2.txt": B, "v2/a1.json": WRONG };
    expect(await score(files, ANSWERS)).toMatchObject({
      scored: 0,
      said: expect.stringMatching(/No ground truth was found.*key or v2, pick that/),
    });
    const truthPicks = { truthFiles: "key" };
    expect(await score(files, ANSWERS, { truthPicks })).toMatchObject({ valueF1: 1, scored: 2 });
    const withInfo = { ...files, "benchmark.json": truthPicks };
    expect(await score(withInfo, ANSWERS)).toMatchObject({ valueF1: 1, scored: 2 });
  });

  it("is offered and not guessed where only a run's results hold it", async () => {
    const files = { "results/m.jsonl": lines({ id: "a1", gold: A, pred: WRONG }) };
    await expect(score(files, ANSWERS)).rejects.toMatchObject(
      refusal("bad_input", /is in results\/m.jsonl, pick that/),
    );
    const truthPicks = { truthFiles: "results/m.jsonl" };
    expect((await score(files, ANSWERS, { truthPicks })).valueF1).toBe(1);
  });

  it("is read from a picked key, under a picked id, with another signature", async () => {
    const record = (scan, checked) => ({ id: `row ${scan}`, scan, first: WRONG, checked });
    const files = { ...DOCUMENTS, "gold.jsonl": lines(record("a1", A), record("b2", B)) };
    await expect(score(files, ANSWERS)).rejects.toMatchObject(
      refusal("bad_input", /any of first, checked/),
    );
    const [first, checked] = await Promise.all(
      ["first", "checked"].map((truthPath) =>
        score(files, ANSWERS, { truthPicks: { truthId: "scan", truthPath } }),
      ),
    );
    expect([first.valueF1, checked.valueF1]).toEqual([0, 1]);
    expect(first.signature).not.toBe(checked.signature);
  });
});

describe("what decides a score is said", () => {
  it.each([
    [
      { Shop: "Fern", Sum: 3 },
      /a1 shares no field with its schema: it has Shop, Sum. So it is not scored/,
    ],
    [{ lines: [{ what: "Bolts" }] }, /a1 shares no field with its schema: it has lines\[].what/],
    [null, /a1 has no ground truth yet/],
  ])("ground truth %j gives an empty answer nothing", async (gold, message) =>
    expect(
      await score(
        { ...TRUTH, "gold/a1.json": JSON.stringify(gold) },
        { "a1.json": {}, "b2.json": {} },
      ),
    ).toMatchObject({
      valueF1: 0,
      scored: 1,
      said: expect.stringMatching(message),
    }),
  );

  it("lists a field that no ground truth has, and a row that names no file", async () => {
    const gold = lines(
      { id: "a1", total: 1 },
      { id: "b2", total: 2, lines: [] },
      { id: "c", total: 3 },
    );
    const { said } = await score({ ...DOCUMENTS, "gold.jsonl": gold }, ANSWERS);
    expect(said).toMatch(/names "c", which is none of the documents' files/);
    expect(said).toMatch(/No document's ground truth has shop, so/);
  });

  it("lists another shape on either side", async () => {
    const odd = { ...A, shop: ["Fern"], lines: "Bolts" };
    const { said } = await score({ ...TRUTH, "gold/a1.json": odd }, { ...ANSWERS, "b2.json": odd });
    expect(said).toMatch(/^b2: shop is a list, but the schema asks for a single value. 1 more/);
    expect(said).toMatch(/In the ground truth of a1, shop is a list/);
  });

  it("names missing documents, and a blank template", async () => {
    const blank = { id: "a1", output: { shop: null, total: null, lines: [] } };
    expect(await score(TRUTH, { "template.jsonl": lines(blank) })).toMatchObject({
      check: { missingIds: ["b2"] },
      said: expect.stringMatching(/Every answer is blank/),
    });
  });

  it("shows how dates are read, and takes another order", async () => {
    const files = { "schema.json": object({ day: text }), "gold/a1.json": { day: "03/04/2024" } };
    const answers = { "a1.json": { day: "2024-04-03" } };
    expect(await score(files, answers)).toMatchObject({
      valueF1: 0,
      groundTruth: {
        sample: { values: [{ readAs: "4 March 2024" }] },
        conventions: [{ source: "default" }],
      },
    });
    expect((await score(files, answers, { truthPicks: { dateOrder: "day first" } })).valueF1).toBe(
      1,
    );
  });

  it("takes the order of a workbook's dates from their format", async () => {
    const day = { value: new Date("2024-04-03"), type: Date, format: "dd/mm/yyyy" };
    const gold = await writeExcelFile([
      ["file", "day"],
      ["a1", day],
      ["b2", day],
    ]).toBuffer();
    const answers = { "a1.json": { day: "2024-04-03" }, "b2.json": { day: "03/04/2024" } };
    expect(
      (await score({ "schema.json": object({ day: text }), "gold.xlsx": gold }, answers)).valueF1,
    ).toBe(1);
  });

  it("keeps a sheet's unreadable answer to its own cell or document", async () => {
    const sheet = "id,shop,total,cost\na1,Fern,about 30,0.5\nb2,Oak,7,0.5\nb2,Elm,7,";
    const { documents, said } = await score(TRUTH, { "run.csv": sheet });
    expect(documents).toMatchObject([
      { status: "scored", costUsd: 0.5, cells: { correct: 1 } },
      { status: "unparseable" },
    ]);
    expect(said).toMatch(/run.csv, line 2: total is "about 30"/);
  });
});

describe("names", () => {
  it.each([
    [
      "a start and an ending",
      { "acme-a1_v2.json": A, "acme-b2_v2.json": B, "report.json": { f1: 1 } },
    ],
    [
      "files of metadata beside them",
      { "a1_out.json": A, "b2_out.json": B, "a1_job.json": { ms: 1 }, "b2_job.json": { ms: 1 } },
    ],
    ["records", { "run.jsonl": lines({ id: "test_a1", output: A }, { id: "test_b2", output: B }) }],
    ["keys", { "run.json": { a1_page: A, b2_page: B } }],
    ["folders", { "job_a1/out.json": A, "job_b2/out.json": B }],
    ["a sheet", { "run.xlsx": workbooks.tabs, "scores.csv": "f1\n1" }],
  ])("lose what they share: %s", async (_, answers) =>
    expect((await score(TRUTH, answers)).valueF1).toBe(1),
  );

  it("are not cut inside a number, nor where others fit whole", async () => {
    await expect(score(TRUTH, { "a10.json": A, "b20.json": B })).rejects.toMatchObject(
      refusal("bad_input", /No prediction matches/),
    );
    expect((await score(TRUTH, { "a1.json": A, "b2_old.json": B })).check.missingIds).toEqual([
      "b2",
    ]);
  });

  it("come from a picked key, and from a picked folder", async () => {
    const records = {
      "run.jsonl": lines({ source: "a1.pdf", output: A }, { source: "b2.pdf", output: B }),
    };
    await expect(score(TRUTH, records)).rejects.toMatchObject(
      refusal("bad_input", /Its key "source" fits one/),
    );
    expect((await score(TRUTH, records, { picks: { idKey: "source" } })).valueF1).toBe(1);
    const runs = { ...inside("old", { "a1.json": WRONG }), ...inside("new", ANSWERS) };
    await expect(score(TRUTH, runs)).rejects.toMatchObject(
      refusal("bad_input", /two predictions.*--folder/),
    );
    expect((await score(TRUTH, runs, { picks: { folder: "new" } })).valueF1).toBe(1);
  });

  it.each([
    "id,file,shop\n1,a1.png,Fern\n2,b2.png,Oak",
    "run,scan,shop\nv2,a1,Fern\nv2,b2,Oak",
    "run,scan,field,value\nv2,a1,shop,Fern\nv2,b2,shop,Oak",
    "Property,1 Elm Road\n\nfile,shop\na1,Fern\nb2,Oak",
  ])("come from the column that fits the documents: %j", async (sheet) =>
    expect(await score({ ...DOCUMENTS, "gold.csv": sheet }, { "run.csv": sheet })).toMatchObject({
      valueF1: 1,
      check: { answered: 2, missingIds: [] },
    }),
  );

  it("are offered for picking from a list's records", async () => {
    const results = [
      { scan: "a1", fields: A },
      { scan: "b2", fields: B },
    ];
    for (const run of [results, { model: "m", results }])
      await expect(score(TRUTH, { "run.json": run })).rejects.toMatchObject(
        refusal("bad_input", /Its key "scan" fits one/),
      );
  });

  it.each([
    ["0,02", 0.02],
    ["0,004", 0.004],
    ["$1,200.50", 1200.5],
    ["1.250", 1.25],
    ["1,250", null],
    ["0,02 €", null],
  ])("take a sheet's cost of %s as %s dollars", async (cost, costUsd) => {
    const sheet = `id;shop;total;cost_usd\na1;Fern;30;${cost}`;
    const { documents } = await score(TRUTH, { "run.csv": sheet });
    expect(documents[0].costUsd).toBe(costUsd);
  });

  it("say when they lie in two folders, and offer those of two whole runs", async () => {
    const halves = { "old/a1.json": A, "new/b2.json": B, "new/c3.json": B };
    const { said } = await score({ ...TRUTH, "gold/c3.json": B }, halves);
    expect(said).toMatch(/come from new and old, and are scored as one run/);
    await expect(
      score(TRUTH, { ...inside("x/old", ANSWERS), ...inside("x/new", ANSWERS) }),
    ).rejects.toMatchObject({
      choices: { folder: ["x/new", "x/old"] },
    });
    const runs = ["a", "b", "c"].map((name) => inside(`x/${name}`, ANSWERS));
    await expect(
      score(TRUTH, Object.assign({ "x/notes/read.txt": "Three runs" }, ...runs)),
    ).rejects.toMatchObject({ choices: { folder: ["x/a", "x/b", "x/c"] } });
    const uneven = { ...runs[0], ...runs[1], "x/part/b2.json": B, "x/logs/usage.json": {} };
    await expect(score(TRUTH, uneven)).rejects.toMatchObject({
      choices: { folder: ["x/a", "x/b", "x/part"] },
    });
    await expect(
      score(TRUTH, { "run.jsonl": lines({ beleg: "a1", output: A }) }),
    ).rejects.toMatchObject({
      choices: { idKey: ["beleg"] },
    });
  });

  it("are read from a zip that Windows made, or the message says why not", async () => {
    // Without the flag for UTF-8, as Explorer writes it.
    const zipAs = async (name, bytes) =>
      patched(
        patched(await zipOf({ [`${name}.json`]: A }, false), name, bytes),
        "PK\x01\x02?\x03\x14\0\0\x08",
        "PK\x01\x02?\x03\x14\0\0\0",
      );
    const truth = { "gold/Müller.json": A, "gold/счет.json": B };
    expect(
      (await score(truth, { "run.zip": await zipAs("MXller", "M\x81ller") })).check.answered,
    ).toBe(1);
    await expect(
      score(truth, { "run.zip": await zipAs("WXYZ", "\xe1\xe7\xa5\xe2") }),
    ).rejects.toMatchObject(refusal("bad_input", /code page/));
  });
});

import { expect, it } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { folderWith, refusal } from "../test-files";
import { withBenchmark } from "../benchmark/read";

const object = (properties) => ({ type: "object", properties });
const list = (items) => ({ type: "array", items });
const text = { type: "string" };
const number = { type: "number" };
const schema = object({
  invoice_no: text,
  total: number,
  paid: { type: "boolean" },
  due: { type: "string", format: "date" },
  codes: list(text),
  lines: list(object({ item: text, parts: list(object({ size: number })) })),
});

const read = (content, name = "gold.csv") =>
  withBenchmark(folderWith({ "schema.json": schema, [name]: content }), async ({ entries }) =>
    Object.fromEntries(entries.map((entry) => [entry.id, entry.read(entry.source()).gold])),
  );

it.each([
  [
    "\uFEFFMarch\r\n\r\nFile;Invoice No;Total\r\na.pdf;0042;1.234,50 €\r\n",
    { invoice_no: "0042", total: 1234.5 },
  ],
  ['file,total,paid\na,"($1,200)",Yes\n\nExported on Monday\n', { total: -1200, paid: true }],
  [",file,total\n0,a,n/a\n", {}],
  ["file,due\na,03/04/2024\nb,25/04/2024", { due: "2024-04-03" }],
  ["file;total\na;1,234\nb;0,5", { total: 1.234 }],
  ["file,total,codes\na,1,x\nb,2,z\na,1.0,y", { total: 1, codes: ["x", "y"] }],
  ['file,codes\na,"[""x"",""y""]"', { codes: ["x", "y"] }],
  ["file,codes\na,x; y;\na,x; y;", { codes: ["x", "y"] }],
  ['file,codes\na,"x\ny"', { codes: ["x", "y"] }],
  ["file,codes\na,x; y\na,z", { codes: ["x; y", "z"] }],
  ["file,lines[1].item,lines[0].item\na,y,x", { lines: [{ item: "x" }, { item: "y" }] }],
  ["file,lines.item\na,x\na,x", { lines: [{ item: "x" }, { item: "x" }] }],
  [
    "file,lines.item,lines.parts.size\na,x,1\n,,2\n,x,3\n,y,",
    {
      lines: [
        { item: "x", parts: [{ size: 1 }, { size: 2 }, { size: 3 }] },
        { item: "y", parts: [] },
      ],
    },
  ],
])("reads %j", async (content, gold) => expect((await read(content)).a).toEqual(gold));

it.each([
  ["file,total\na,1\na,2", /line 3: total is 2, but 1/],
  ["file;total\na;1,234", /line 2: total is "1,234", whose mark/],
  ["file,due\na,03/04/2024", /day or the month/],
  ["file,total\na,12%", /asks for a number/],
  ["file,invoice_no\na,1.23457E+15", /has rounded/],
  ["file,paid,totl\na,no,1", /no field "totl"/],
  ["file,total\na,1,234", /more cells than the header/],
  ["file,total,Total\na,1,2", /fill the same field/],
  ["file,total\na,1\nTotal,1", /row of totals/],
])("refuses %j", (content, message) =>
  expect(read(content)).rejects.toMatchObject(refusal("bad_input", message)),
);

it("reads a workbook's numbers, dates and booleans as the schema types them", async () => {
  const due = { value: new Date("2024-03-04"), type: Date, format: "dd/mm/yyyy" };
  const data = [
    ["file", "invoice_no", "total", "paid", "due"],
    ["a.pdf", 42, 0.1 + 0.2, false, due],
  ];
  const sheets = [
    { sheet: "Notes", data: [["Checked twice"]] },
    { sheet: "Gold", data },
  ];
  expect(await read(await writeExcelFile(sheets).toBuffer(), "gold.xlsx")).toEqual({
    a: { invoice_no: "42", total: 0.3, paid: false, due: "2024-03-04" },
  });
});

it.each(["float", "date", "list"])("blames the schema for its type %s", async (type) => {
  const folder = folderWith({
    "schema.json": object({ total: { type: [type, "null"] } }),
    "gold.csv": "file,total\na,1",
  });
  const message = new RegExp(`schema.json gives #/properties/total the type "${type}"`);
  await expect(withBenchmark(folder, async () => {})).rejects.toMatchObject(
    refusal("bad_input", message),
  );
});

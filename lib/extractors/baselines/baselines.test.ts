import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { degrees, PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import { describe, expect, it } from "vitest";
import { iou, scoreDocument, type Json } from "../../scoring";
import { hasSharedData, SHARED_DATA } from "../../testing/shared-data";
import { BASELINES } from ".";

type Text = [text: string, x: number, baseline: number, size?: number];

const WIDTH = 600;
const HEIGHT = 400;

/** Drawn with pdf-lib alone, so that nothing here shares a habit with the generator. */
async function pdfOf(pages: Text[][], rotation = 0): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (const texts of pages) {
    const page = pdf.addPage([WIDTH, HEIGHT]);
    page.setRotation(degrees(rotation));
    for (const [text, x, baseline, size = 10] of texts)
      page.drawText(text, { x, y: HEIGHT - baseline, size, font });
  }
  return pdf.save();
}

const row = (baseline: number, ...texts: string[]) =>
  texts.map((text, at): Text => [text, 50 + at * 170, baseline]);
const object = (properties: Record<string, Json>) => ({ type: "object", properties });
const list = (properties: Record<string, Json>) => ({ type: "array", items: object(properties) });
const string = { type: "string" };
const number = { type: "number" };
const boolean = { type: "boolean" };
const extract = (name: string, pdf: Uint8Array, schema: Json) =>
  BASELINES.find((each) => each.name === name)!.extract({ file: pdf, extension: "pdf", schema });

const HEADINGS = row(150, "Book title", "Qty", "Price");
const RECEIPT: Text[][] = [
  [
    ["Receipt No: A-1001", 50, 40],
    ["Issue date", 50, 60],
    ["March 4, 2024", 150, 60],
    ["Customer", 300, 60, 7],
    ["Ann Example", 300, 72],
    ["Voucher:", 50, 100],
    ["Cashier: Bo", 300, 100],
    ["X", 50, 120],
    ["Gift wrapped", 65, 120],
    ["Delivered", 200, 120],
    ...HEADINGS,
    ...row(170, "A history of", "2", "$1,200.50"),
    ...row(181, "tall tales"),
    ...row(200, "Subtotal", "2", "$1,200.50"),
  ],
  [...HEADINGS, ...row(170, "Maps", "1", "(3.00)"), ["Thank you for your custom", 50, 300]],
  [...HEADINGS, ...row(170, "Odes", "7", "14.00"), ["Amount due: 1,211.50", 50, 220]],
];
const SCHEMA = {
  ...object({
    receiptNumber: string,
    issue_date: string,
    customer: string,
    voucher: { type: ["string", "null"] },
    gift_wrapped: boolean,
    delivered: boolean,
    amount_due: number,
    books: { type: "array", items: { $ref: "#/$defs/book" } },
  }),
  $defs: { book: object({ title: string, quantity: { type: "integer" }, price: number }) },
};
const HEAD = {
  receiptNumber: "A-1001",
  issue_date: "2024-03-04",
  customer: "Ann Example",
  voucher: null,
  gift_wrapped: true,
  delivered: false,
};
const BOOKS = [
  { title: "A history of tall tales", quantity: 2, price: 1200.5 },
  { title: "Maps", quantity: 1, price: -3 },
  { title: "Odes", quantity: 7, price: 14 },
];

describe("on a receipt", () => {
  it.each([
    ["text-layer", { ...HEAD, amount_due: 1211.5, books: BOOKS }],
    ["first-pages", { ...HEAD, books: BOOKS.slice(0, 2) }],
    ["labels-only", { ...HEAD, amount_due: 1211.5, books: [] }],
  ])("%s reads what it should, and states pages, latency and cost", async (name, output) => {
    const extraction = await extract(name, await pdfOf(RECEIPT), SCHEMA);
    expect(extraction.output).toEqual(output);
    expect(extraction.pages).toBe(3);
    expect(extraction.latency_ms).toBeGreaterThan(0);
    expect(extraction.cost_usd).toBeGreaterThan(0);
  });

  // "A-1001" starts 55 points into its run, and is 32 wide.
  const x = 105 / WIDTH;
  const y = 32 / HEIGHT;
  const width = 32 / WIDTH;
  const height = 10 / HEIGHT;
  it.each([
    [0, [x, y, width, height]],
    [90, [1 - y - height, x, height, width]],
    [180, [1 - x - width, 1 - y - height, width, height]],
    [270, [y, 1 - x - width, height, width]],
  ] as const)(
    "cites the value without its label on a page turned by %i degrees",
    async (rotation, box) => {
      const { output, citations } = await extract(
        "text-layer",
        await pdfOf(RECEIPT, rotation),
        SCHEMA,
      );
      const cited = (path: string) => citations!.filter((each) => each.field_path === path);
      expect(output).toMatchObject({ books: BOOKS });
      expect(iou(cited("receiptNumber")[0].bbox!, [...box])).toBeGreaterThan(0.8);
      expect(cited("books[0].title").map((each) => each.page)).toEqual([1, 1]);
      expect(cited("books[2].price").map((each) => each.page)).toEqual([3]);
    },
  );
});

describe("text-layer", () => {
  const teams = object({
    teams: list({ team: string, coach: string, players: list({ player: string, goals: number }) }),
  });
  const players = [
    [
      { player: "Al", goals: 3 },
      { player: "Cy", goals: 0 },
    ],
    [{ player: "Di", goals: 5 }],
  ];
  const output = {
    teams: [
      { team: "Reds", coach: "Mo", players: players[0] },
      { team: "Blues", coach: "Jo", players: players[1] },
    ],
  };

  it.each([
    [
      "blocks",
      [
        ["Team: Reds", "Coach: Mo"],
        ["Player", "Goals"],
        ["Al", "3"],
        ["Cy", "0"],
        ["Team: Blues", "Coach: Jo"],
        ["Player", "Goals"],
        ["Di", "5"],
      ],
    ],
    [
      "one table",
      [
        ["Team", "Coach", "Player", "Goals"],
        ["Reds", "Mo", "Al", "3"],
        ["", "", "Cy", "0"],
        ["Blues", "Jo", "Di", "5"],
      ],
    ],
  ])("reads nested lists printed as %s", async (_, lines) => {
    const pdf = await pdfOf([lines.flatMap((texts, at) => row(40 + 24 * at, ...texts))]);
    expect((await extract("text-layer", pdf, teams)).output).toEqual(output);
  });

  it("picks a column by the name of the field's parent", async () => {
    const pdf = await pdfOf([
      [...row(40, "Account", "Budget", "Actual"), ...row(60, "Travel", "100", "140")],
    ]);
    const schema = object({
      actual: object({ travel: number }),
      budget: object({ travel: number }),
    });
    expect((await extract("text-layer", pdf, schema)).output).toEqual({
      actual: { travel: 140 },
      budget: { travel: 100 },
    });
  });

  it("is less sure of a label that is printed with two values, and of a null", async () => {
    const pdf = await pdfOf([
      [...row(40, "Total: 12"), ...row(80, "Tax: 2"), ...row(120, "Tax: 3")],
    ]);
    const number = { type: ["number", "null"] };
    const schema = { type: "object", properties: { total: number, tax: number, tip: number } };
    const { confidence } = await extract("text-layer", pdf, schema);
    expect(confidence.tax).toBeLessThan(confidence.tip);
    expect(confidence.tip).toBeLessThan(confidence.total);
  });

  it("finds nothing on a page without text, and reports a file that is no PDF", async () => {
    expect(await extract("text-layer", await pdfOf([[]]), SCHEMA)).toMatchObject({
      output: { books: [] },
      citations: [],
    });
    expect((await extract("text-layer", Buffer.from("hello"), SCHEMA)).error).toMatch(
      /could not be read/,
    );
  });

  it.each<Json>([
    true,
    {},
    { type: "array" },
    object({ child: { $ref: "#" } }),
    JSON.parse('{"properties":{"__proto__":{}}}'),
  ])("answers for the schema %j", async (schema) => {
    expect(await extract("text-layer", await pdfOf(RECEIPT), schema)).toHaveProperty("output");
  });

  it.skipIf(!hasSharedData)("reads a real PDF with a real schema", async () => {
    const folder = join(SHARED_DATA, "contextual/sport/swimming");
    const schema = JSON.parse(await readFile(join(folder, "swimming-schema.json"), "utf8"));
    const pdf = await readFile(join(folder, "pdf+gold/ma_2023_sw_M-table2.pdf"));
    const gold = JSON.parse(
      await readFile(join(folder, "pdf+gold/ma_2023_sw_M-table2.gold.json"), "utf8"),
    );
    const { output } = await extract("text-layer", pdf, schema);
    expect(
      scoreDocument({ schema, gold, rules: [] }, { output: output! }, "declared").cells.correct,
    ).toBeGreaterThan(0);
  });
});

import Ajv from "ajv";
import type { PDFPageProxy } from "pdfjs-dist";
import { describe, expect, it } from "vitest";
import { withPdf } from "../formats/disk/pdf";
import { STANDARD_LABELS } from "../formats/names/tags";
import { envelopeOf, iou, readDay, scoreDocument, type Box, type Json } from "../scoring";
import { generateDocuments, type SyntheticDocument } from "./generate";

interface Run {
  text: string;
  box: Box;
  upright: boolean;
}

/** The text layer as pdf.js places it on the displayed page. */
async function runsOf(page: PDFPageProxy): Promise<Run[]> {
  const view = page.getViewport({ scale: 1 });
  return (await page.getTextContent()).items.flatMap((item) => {
    if (!("str" in item) || !item.str.trim()) return [];
    const [a, b, c, d, x, y] = item.transform;
    const ems = item.width / Math.hypot(a, b);
    const corner = (along: number, up: number) =>
      view.convertToViewportPoint(x + a * along + c * up, y + b * along + d * up);
    const from = corner(0, -0.2);
    const to = corner(ems, 0.75);
    const box = envelopeOf(
      [from, to].map(([across, down]) => [across / view.width, down / view.height, 0, 0]),
    );
    return { text: item.str, box, upright: to[0] > from[0] && to[1] < from[1] };
  });
}

/** The share of a box's pixel columns, from the first with ink to the last. */
async function inkOf(page: PDFPageProxy): Promise<(box: Box) => number> {
  const [name] = (await page.getOperatorList()).argsArray.find((args) =>
    String(args?.[0]).startsWith("img"),
  );
  const { width, height, data } = await new Promise<ImageData>((resolve) =>
    page.objs.get(name, resolve),
  );
  const isInk = (x: number, y: number) =>
    !(data[y * Math.ceil(width / 8) + (x >> 3)] & (0x80 >> (x & 7)));
  const range = (from: number, length: number) =>
    Array.from({ length: Math.round(length) }, (_, at) => Math.round(from) + at);
  return ([x, y, w, h]) => {
    const rows = range(y * height, h * height);
    const inked = range(x * width, w * width).map(
      (column) => rows.filter((row) => isInk(column, row)).length > 2,
    );
    return inked.includes(true)
      ? (inked.lastIndexOf(true) - inked.indexOf(true) + 1) / inked.length
      : 0;
  };
}

function leavesOf(value: Json, path = ""): [string, Json][] {
  if (value === null || typeof value !== "object") return [[path, value]];
  const below = (key: string) =>
    Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
  return Object.entries(value).flatMap(([key, each]) => leavesOf(each, below(key)));
}

function says(quote: string, value: Json): boolean {
  if (typeof value === "boolean") return quote === (value ? "X" : "");
  if (typeof value === "number")
    return Number(quote.replace("(", "-").replace(/[$,%)]/g, "")) === value;
  return quote === value || readDay(quote, "month first") === value;
}

const SLACK = 0.001;
const holds = (outer: Box, inner: Box) =>
  [0, 1].every(
    (at) =>
      inner[at] >= outer[at] - SLACK &&
      inner[at] + inner[at + 2] <= outer[at] + outer[at + 2] + SLACK,
  );

/** A value in a sentence is part of a longer run, and must lie about where its letters do. */
function isPrinted(quote: string, box: Box, runs: Run[]): boolean {
  const touching = runs.filter((run) => iou(run.box, box) > 0);
  if (!quote || !touching.length) return !quote && !touching.length;
  // pdf.js may part monospaced text at its spaces.
  const run = {
    text: touching.map((each) => each.text).join(" "),
    box: envelopeOf(touching.map((each) => each.box)),
  };
  if (run.text === quote) return holds(box, run.box) && (quote === "X" || iou(box, run.box) > 0.85);
  const offset = (box[0] - run.box[0]) / run.box[2] - run.text.indexOf(quote) / run.text.length;
  return run.text.includes(quote) && holds(run.box, box) && Math.abs(offset) < 0.08;
}

const documents: SyntheticDocument[] = [];
for await (const document of generateDocuments({ seed: "tests" })) documents.push(document);

describe.each(documents)("$id", (document) => {
  const { gold, schema, rules, tags, pdf } = document;

  it("has gold that conforms, is all printed, and scores 1 against itself", () => {
    const ajv = new Ajv({ validateFormats: false });
    expect(ajv.validate(schema as object, gold), ajv.errorsText()).toBe(true);
    const leaves = new Map(leavesOf(gold).filter(([, value]) => value !== null));
    expect(rules.map((rule) => rule.field_path).sort()).toEqual([...leaves.keys()].sort());

    const misquoted = rules.filter(({ field_path, evidence }) => {
      const wholes = evidence.filter(
        (each) =>
          each.coarse ||
          !evidence.some(
            (other) => other.coarse && other.page === each.page && holds(other.bbox!, each.bbox!),
          ),
      );
      return !wholes.length || !wholes.every(({ quote }) => says(quote!, leaves.get(field_path)!));
    });
    expect(misquoted).toEqual([]);

    const citations = rules.flatMap(({ field_path, evidence }) =>
      evidence.map(({ page, bbox }) => ({ field_path, page, bbox })),
    );
    const everything = { hits: leaves.size, expected: leaves.size, claims: leaves.size };
    expect(scoreDocument(document, { output: gold, citations }, "unified")).toMatchObject({
      valueF1: 1,
      valid: true,
      word: everything,
      page: everything,
    });
  });

  it("shows each value inside its box, and is what its tags say", () =>
    withPdf(pdf, async (opened) => {
      const evidence = rules.flatMap((rule) => rule.evidence).filter((each) => !each.coarse);
      expect(
        evidence.filter(({ page, bbox }) => page! > opened.numPages || !holds([0, 0, 1, 1], bbox!)),
      ).toEqual([]);
      const all: Run[] = [];
      for (let number = 1; number <= opened.numPages; number++) {
        const page = await opened.getPage(number);
        const runs = await runsOf(page);
        const here = evidence.filter((each) => each.page === number);
        all.push(...runs);
        if (runs.length)
          expect(here.filter(({ quote, bbox }) => !isPrinted(quote!, bbox!, runs))).toEqual([]);
        else {
          const ink = await inkOf(page);
          expect(
            here.filter(({ quote, bbox }) => ink(bbox!) < (quote!.length > 3 ? 0.85 : 0.2)),
          ).toEqual([]);
        }
      }

      const lists = Object.entries(gold!).filter(([, value]) => Array.isArray(value));
      const longest = Math.max(0, ...lists.map(([, rows]) => rows.length));
      const pagesOf = (key: string) =>
        new Set(
          rules
            .filter((rule) => rule.field_path.startsWith(`${key}[`))
            .map((rule) => rule.evidence[0].page),
        );
      const facts = {
        "length:short": opened.numPages <= 10,
        "length:medium": opened.numPages > 10 && opened.numPages <= 50,
        "length:long": opened.numPages > 50,
        "challenge:T1": longest >= 50,
        "challenge:T2": all.filter((run) => run.text === "VIN").length > 10,
        "structure:S3": lists.some(([key]) => pagesOf(key).size > 1),
        "structure:S4": longest >= 1000,
        "perception:P1": !all.some((run) => run.upright),
      };
      expect(
        Object.fromEntries(Object.keys(facts).map((tag) => [tag, tags.includes(tag)])),
      ).toEqual(facts);
      if (tags.includes("perception:P2")) expect(all).toEqual([]);
      if (tags.includes("challenge:T3"))
        expect(leavesOf(gold).some(([, value]) => typeof value === "boolean")).toBe(true);
    }));
});

describe("the default benchmark", () => {
  const tagged = (tag: string) => documents.filter(({ tags }) => tags.includes(tag));

  it("has five documents in each domain, every length, and every standard tag but handwriting", () => {
    for (let domain = 1; domain <= 8; domain++) expect(tagged(`domain:D${domain}`)).toHaveLength(5);
    const wanted = [
      ...Object.keys(STANDARD_LABELS),
      "length:short",
      "length:medium",
      "length:long",
    ];
    expect(wanted.filter((tag) => !tagged(tag).length)).toEqual(["perception:P3"]);
  });

  it("has blanks, wrapped values and a schema of over 300 keys", () => {
    expect(documents.some(({ gold }) => leavesOf(gold).some(([, value]) => value === null))).toBe(
      true,
    );
    expect(documents.some(({ rules }) => rules.some((rule) => rule.evidence[0].coarse))).toBe(true);
    const keysOf = (schema: Json) =>
      leavesOf(schema).filter(([path]) => /properties\.\w+\.description$/.test(path));
    expect(Math.max(...documents.map(({ schema }) => keysOf(schema).length))).toBeGreaterThan(300);
  });
});

import { expect, it } from "vitest";
import { bytesOf, lines } from "../test-files";
import { readReported } from "./read";

const HEADER =
  "Provider,Category,Overall,Short,Cost_Per_Page,P_Short,Latency_S_Per_Doc_Short,Word_Grounding";
const CSV = lines(HEADER, "Acme é,APIs,95.59,96.5,0.081,97,110.7,0", "Local,,60,,,,,");
const UNKNOWN = {
  precision: null,
  recall: null,
  wordF1: null,
  pageF1: null,
  costPerPage: null,
  latencySeconds: null,
};
const read = (content: string | Buffer) => readReported(bytesOf(content), "r.csv");

it.each(
  Object.entries({
    clean: CSV,
    "CRLF and a byte-order mark": `\uFEFF${CSV.replaceAll("\n", "\r\n")}`,
    "CR alone": CSV.replaceAll("\n", "\r"),
    tabs: CSV.replaceAll(",", "\t"),
    "semicolons and decimal commas": CSV.replaceAll(",", ";").replaceAll(".", ","),
    "a sep= line": `sep=;\n${CSV.replaceAll(",", ";")}`,
    "a title and empty rows": `Results, "final;,,\n,,,,,,,\n${CSV},,,,,,,\n\n`,
    "typed headings": CSV.replace("Overall", " OVERALL (%)").replace(
      "Cost_Per_Page",
      '"Cost per page ($)"',
    ),
    units: CSV.replace("95.59", "95.59 %").replace("0.081", "$0.081").replace("60,,", "60,n/a,–"),
    "more columns": CSV.replace("Category,", "Category,Pipeline,Reasoning,")
      .replace("APIs,", "APIs,p,high,")
      .replace("Local,,", "Local,,q,,"),
  }),
)("reads a table: %s", (_, text) => {
  expect(read(text)).toMatchObject([
    {
      system: "Acme é",
      category: "APIs",
      slices: {
        "": { ...UNKNOWN, valueF1: 0.9559, wordF1: 0, costPerPage: 0.081 },
        "length:short": { ...UNKNOWN, valueF1: 0.965, precision: 0.97, latencySeconds: 110.7 },
      },
    },
    { system: "Local", category: null, slices: { "": { ...UNKNOWN, valueF1: 0.6 } } },
  ]);
});

it.each<[string | Buffer, RegExp]>([
  ["", /has no header with the columns Provider and Overall/],
  [HEADER, /has no results/],
  [`Title\n\n${CSV.replace("60", "160")}`, /line 5: overall is "160"; it must be a percentage/],
  [
    CSV.replace("110.7", '"1,107"'),
    /line 2: latency_s_per_doc_short is "1,107"; write it with a decimal point/,
  ],
  [CSV.replace("0.081", "1e999"), /cost_per_page is "1e999"/],
  [CSV.replace("95.59", "95,59"), /is not a table.*line 2/],
  [CSV.replace("60", ""), /line 3 needs a Provider and an Overall score/],
  [CSV.replace("Local", "Acme\u00a0é"), /lists "Acme é" twice/],
  [CSV.replace("Local", "Lo\0cal"), /holds a NUL/],
  [CSV.replace("Short", "overall"), /two columns named overall/],
  ["Provider,Overall\nA,0.9559\nB,0.6", /look like fractions/],
  [Buffer.from(`\uFEFF${CSV}`, "utf16le"), /not UTF-8/],
])("refuses table %#", (content, message) => expect(() => read(content)).toThrow(message));

const PRO = lines(
  "Provider,include_in_rankings,Challenge,Documents,Perfect_Documents,Value_F1,Value_F1_No_Time_Limit",
  "Slow,true,all,100,51,74.87,91.49",
  "Slow,true,maps,10,0,20,",
  "Aside,false,all,100,3,50,",
);

it("reads a table by challenge, with and without the time limit", () => {
  const [slow, aside] = read(PRO);
  expect(slow).toMatchObject({
    ranked: true,
    slices: {
      "": { perfectRate: 0.51, valueF1: 0.7487, documents: 100 },
      "challenge:maps": { perfectRate: 0, valueF1: 0.2, documents: 10 },
    },
  });
  expect(slow.untimed).toEqual({ "": expect.objectContaining({ valueF1: 0.9149 }) });
  expect([aside.ranked, aside.untimed]).toEqual([false, undefined]);
  expect(() => read(PRO.replace("maps", "all"))).toThrow(/repeats a challenge of "Slow"/);
  expect(() => read(PRO.replace("false,all", "false,maps"))).toThrow(/no Value_F1 of "Aside"/);
});

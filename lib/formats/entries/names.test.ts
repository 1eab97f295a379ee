import { expect, it } from "vitest";
import { DocumentNames } from "./names";

const names = new DocumentNames([
  "cv/Résumé",
  "p/[li25] a survey",
  "p/report",
  "p/report.v2",
  "p/v1.2",
  "p/padded ",
  "short/x",
  "long/x",
  "p/Twin",
  "p/twin",
  "top",
  "p/top",
]);

it.each([
  ["short/x", "short/x"],
  ["runs/7/LONG/X.json", "long/x"],
  ["C:\\runs\\long\\x.pdf", "long/x"],
  ["RE\u0301SUME\u0301.pdf.json", "cv/Résumé"],
  [" [li25] a survey.gold.json ", "p/[li25] a survey"],
  ["report.pred.json", "p/report"],
  ["report.v2.json", "p/report.v2"],
  ["v1.2.json", "p/v1.2"],
  ["p/twin", "p/twin"],
  ["top", "top"],
  ["P/top", "p/top"],
  ["v1.json", undefined],
  ["report.2.json", undefined],
  ["report.gpt-4.1.json", "p/report"],
  ["report.4o.json", "p/report"],
  ["p/report.v3", undefined],
  ["p/padded ", "p/padded "],
  ["report/other.json", undefined],
  ["constructor", undefined],
  ["", undefined],
])("%j finds %j", (name, id) => expect(names.find(name)).toBe(id));

it("refuses a name that fits two documents", () => {
  expect(() => names.find("x.json")).toThrow('fits both "short/x" and "long/x"');
  expect(() => names.find("p/TWIN")).toThrow('fits both "p/Twin" and "p/twin"');
});

it("gives the nearest id by stem", () =>
  expect(names.nearest("out/resume.pred.json")).toBe("cv/Résumé"));

import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { badgeSvg } from "./badge";
import { csvLines, toCsv, toMarkdown } from "./tables";

it.each(["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\tx", "＝1"])(
  "disarms the formula %j",
  (text) => {
    expect(parse(csvLines([[text]]))).toEqual([[`'${text}`]]);
  },
);

it("writes numbers as numbers, and quotes what any spreadsheet would split", () => {
  expect(toCsv([[-1.5, "-1.50", true, null, 'a "b", c', "x;=1", "a\nb"]])).toBe(
    '\uFEFF-1.5,-1.50,true,,"a ""b"", c","x;=1","a\nb"\r\n',
  );
});

const table = {
  caption: "100% *real*",
  header: ["System", "F1"],
  textColumns: [0],
  rows: [["[a]|b_\n<i>", "9.5"]],
};

it("writes Markdown in which names stay in their cells", () => {
  expect(toMarkdown(table)).toBe(
    "| System | F1 |\n| :-- | --: |\n| \\[a\\]\\|b\\_ \\<i\\> | 9.5 |\n\n100% \\*real\\*\n",
  );
});

it("writes a badge in which names are only text", () => {
  const svg = badgeSvg('"><script>', "a&b\0");
  expect(svg).toContain('aria-label="&quot;&gt;&lt;script&gt;: a&amp;b "');
  expect(svg.match(/<\w+/g)).toEqual(["<svg", "<rect", "<path", "<g", "<text", "<text"]);
});

import { expect, it } from "vitest";
import { blocksOf } from "./blocks";

const blocks = (extension, text) => blocksOf({ extension, file: Buffer.from(text) });

it("keeps a page's text and tables, and nothing that could run", async () => {
  const html = `<title>t</title><script>alert(1)</script><h1>A &amp; B</h1>
    <p><a href="javascript:x">Pay</a> <img src=x onerror=y>now<table><tr><td>a<br>b<td>2</table>`;
  expect((await blocks("html", html)).blocks).toEqual([
    { type: "heading", text: "A & B" },
    { type: "paragraph", text: "Pay now" },
    { type: "table", rows: [["a b", "2"]] },
  ]);
});

it("shows XML as it is written, and a CSV by its own delimiter", async () => {
  const xml = "<a>\n  <b>&amp;</b>\n</a>";
  expect((await blocks("xml", xml)).blocks).toEqual([{ type: "verbatim", text: xml }]);
  expect((await blocks("csv", 'a;b\n"1;5";2,5')).blocks[0].rows).toEqual([
    ["a", "b"],
    ["1;5", "2,5"],
  ]);
});

it.each([
  ["csv", "1,2,3\n".repeat(20_000)],
  ["html", "<div>".repeat(200_000)],
  ["txt", "word ".repeat(100_000)],
  ["html", "<table><tr><td>1</table>".repeat(20_000)],
])("gives only the start of a long .%s file", async (extension, text) => {
  const shown = await blocks(extension, text);
  expect(shown.isCut).toBe(true);
  expect(JSON.stringify(shown).length).toBeLessThan(450_000);
});

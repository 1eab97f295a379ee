import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import yazl from "yazl";
import { stubSettings } from "../../extractors/testing/fixtures";
import { pagesOf } from "../benchmark/document-files";
import { listPath } from "../disk/files";
import { countPages } from "../disk/pdf";
import { folderWith } from "../test-files";
import { canFit, fitDocument } from ".";

const TAKEN = ["pdf", "png", "html"];
const textOf = async (file, extension) =>
  Buffer.from((await fitDocument({ file, extension }, TAKEN)).file).toString();

function wordFile(parts) {
  const zip = new yazl.ZipFile();
  const space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  for (const [name, xml] of Object.entries(parts))
    zip.addBuffer(
      Buffer.from(`<w:document ${space}><w:body>${xml}</w:body></w:document>`),
      `word/${name}.xml`,
    );
  zip.end();
  return buffer(zip.outputStream);
}

const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

test("a TIFF of one page becomes the same pixels, and one of several a PDF", async () => {
  const pixels = Buffer.from(Array.from({ length: 4 * 6 * 3 }, (_, at) => 3 * at));
  const tiff = (pageHeight) =>
    sharp(pixels, { raw: { width: 4, height: 6, channels: 3, pageHeight } })
      .tiff({ compression: "lzw" })
      .toBuffer();
  const one = await fitDocument({ file: await tiff(6), extension: "tif" }, TAKEN);
  expect([one.extension, await sharp(one.file).raw().toBuffer()]).toEqual(["png", pixels]);
  const three = await fitDocument({ file: await tiff(2), extension: "tiff" }, TAKEN);
  expect([three.extension, three.pages, await countPages(three.file)]).toEqual(["pdf", 3, 3]);

  const [damaged, fax] = await listPath(folderWith({ "a.tiff": "x", "b.tif": await tiff(2) }));
  expect([await pagesOf(fax), await pagesOf(fax, 2), await pagesOf(damaged)]).toEqual([3, 2, null]);
});

test("a Word file keeps its tables, headers and footers", async () => {
  const file = await wordFile({
    document: `<w:tbl><w:tr><w:tc>${paragraph("Rope &lt;2 m&gt;")}</w:tc></w:tr></w:tbl>`,
    header1: paragraph("Pine &amp; Oars"),
    header2: paragraph("Pine &amp; Oars"),
    footer1: paragraph("IBAN DE02"),
  });
  expect(await textOf(file, "docx")).toContain(
    "\n<p>Pine &amp; Oars</p>\n<table><tr><td><p>Rope &lt;2 m&gt;</p></td></tr></table>\n<p>IBAN DE02</p>",
  );
});

test("a workbook becomes its cells as they show", async () => {
  const file = await writeExcelFile([["Tax <VAT>", { value: 0.19, format: "0%" }]]).toBuffer();
  expect(await textOf(file, "xlsx")).toContain("<tr><td>Tax &lt;VAT&gt;<td>19%\n");
});

test("a file that is broken, or unpacks past the limit, is refused", async () => {
  await expect(textOf(Buffer.from("text"), "docx")).rejects.toThrow(".docx file cannot be read");
  stubSettings({ EXTRACTBENCH_MAX_DOCUMENT_MB: "1" });
  const file = await wordFile({ document: " ".repeat(2 << 20) });
  await expect(textOf(file, "docx")).rejects.toMatchObject({ code: "too_large" });
});

test("says beforehand what can be converted", () => {
  const extensions = ["pdf", "tiff", "docx", "xml", "pptx", "constructor"];
  expect(extensions.filter((each) => canFit(each, TAKEN))).toEqual(extensions.slice(0, 4));
});

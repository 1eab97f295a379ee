import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { countPages } from "./pdf";

test("counting pages leaves the language's own functions in place", async () => {
  const natives = () => [JSON.parse, JSON.stringify, Array.prototype.push];
  const before = natives();
  const pdf = await PDFDocument.create();
  for (let page = 0; page < 3; page++) pdf.addPage();
  expect(await countPages(await pdf.save())).toBe(3);
  expect(natives()).toEqual(before);
});

test("a file that is no PDF has no page count", async () => {
  expect(await countPages(Buffer.from("<html>"))).toBeNull();
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BLOCK, linesOf, readBytes, withScratch } from "./files";

test("lines that only look blank are passed over, and the others keep their numbers", () =>
  withScratch(async (folder) => {
    const path = join(folder, "lines");
    const check = (text) => {
      writeFileSync(path, text);
      const file = { name: "lines", path, size: Buffer.byteLength(text) };
      const found = [...linesOf(file)].map((each) => [each.line, `${readBytes(file, each)}`]);
      const all = text.split("\n").map((line, at) => [at + 1, line]);
      expect(found).toEqual(all.filter(([, line]) => line.trim()));
    };
    const unit = fc.constantFrom(..."\n\n\r\t\v \u00a0\u2003\u3000\ufeffé€😀x");
    fc.assert(fc.property(fc.string({ unit }), check), { seed: 1, numRuns: 300 });
    check(`${" ".repeat(BLOCK - 2)}\nx  \n${" ".repeat(BLOCK)}y`);
  }));

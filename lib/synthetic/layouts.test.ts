import { describe, expect, it } from "vitest";
import { Dice } from "./dice";
import { group, text } from "./fields";
import { left, paragraph, table, under } from "./kit";
import type { Area } from "./kit/marks";
import { Sheet } from "./kit/sheet";
import { tagsOf } from "./tags";
import { DOCUMENT_TYPES } from "./types";

const SEEDS = 12;
const TOUCH = 0.01;

const collide = (a: Area, b: Area) =>
  a.x + TOUCH < b.x + b.width &&
  b.x + TOUCH < a.x + a.width &&
  a.y < b.y + b.height &&
  b.y < a.y + a.height;

describe.each(DOCUMENT_TYPES)("$name", ({ editions, compose }) => {
  it("has more than one layout", () => {
    expect(new Set(editions.map((edition) => edition.layout)).size).toBeGreaterThan(1);
  });

  it("keeps its text apart and within the margins, whatever the values", () => {
    for (const [at, edition] of editions.entries()) {
      for (let seed = 0; seed < SEEDS; seed++) {
        const { sheet } = compose(
          { ...edition, size: Math.min(edition.size, 40) },
          new Dice(seed, at),
        );
        const faults = sheet.pages.flatMap(({ texts }) =>
          texts.filter(
            (mark, index) =>
              mark.x < sheet.left - 1 ||
              mark.x + mark.width > sheet.left + sheet.width + 3 ||
              mark.y + mark.height > sheet.pageHeight - 20 ||
              texts.some((other, each) => each < index && collide(mark, other)),
          ),
        );
        expect(faults, `${edition.layout}, seed ${seed}`).toEqual([]);
      }
    }
  });
});

describe("the kit", () => {
  it("follows a value from one line of a paragraph to the next", () => {
    const sheet = new Sheet({}, 0);
    const name = "Mockford Marine and Timber Holdings of Ruritania";
    const cells = group("", { name: text("") }).bind({ name }, "", "iso");
    paragraph(sheet, "word ".repeat(21), cells.name, ", and no other.");
    const [{ lines }] = sheet.printings.get("name")!;
    expect(lines.map((line) => line.text).join(" ")).toBe(name);
    expect(lines.map((line) => line.x === sheet.left)).toEqual([false, true]);
  });

  it("repeats a header on every page, and tags only the structure that it drew", () => {
    const plain = new Sheet({}, 0);
    const merged = new Sheet({}, 0);
    table(plain, [left("Name")], Array(120).fill(["row"]));
    table(merged, under("Both", left("A"), left("B")), [["a", { inset: [["b"]] }]]);
    expect(plain.pages.map((page) => page.texts[0].text)).toEqual(["Name", "Name", "Name"]);
    expect(tagsOf(plain)).toEqual(["length:short"]);
    expect(tagsOf(merged)).toEqual(["length:short", "structure:S1", "structure:S5"]);
  });

  it("refuses a letter that the fonts lack", () => {
    expect(() => new Sheet({}, 0).text("東京", 0, 0)).toThrow(/cannot be printed/);
  });
});

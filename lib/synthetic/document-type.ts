import type { Json } from "../json/value";
import type { Dice } from "./dice";
import { DATE_STYLES, type Field } from "./fields";
import { Sheet, type Stationery } from "./kit/sheet";
import { isImage, type Capture } from "./pdf/capture";

/** One of the documents that a type contributes to a benchmark. */
export interface Edition<Layout extends string = string> {
  layout: Layout;
  /** How many records, or decoys, it holds. */
  size: number;
  capture?: Capture;
}

interface Extras<Cells> {
  dice: Dice;
  size: number;
  /** Another document's worth of values, which look like the gold but are not it. */
  decoy(): Cells;
}

interface Definition<Gold, Cells, Layout extends string> {
  name: string;
  domain: `D${number}`;
  fields: Field<Gold, Cells>;
  invent(dice: Dice, size: number): NoInfer<Gold>;
  layouts: Record<
    Layout,
    Stationery & { draw(sheet: Sheet, cells: NoInfer<Cells>, extras: Extras<NoInfer<Cells>>): void }
  >;
  editions: Edition<NoInfer<Layout>>[];
}

export interface DocumentType {
  name: string;
  domain: string;
  schema: Json;
  editions: Edition[];
  /** Fixes the values first, then lays them out. */
  compose(edition: Edition, dice: Dice): { gold: Json; sheet: Sheet };
}

const ACCENTS = [0x1f3a5f, 0x1d4d3b, 0x6b2430, 0x3d3d3d, 0x40306b];

export function defineType<Gold extends Json, Cells, Layout extends string>({
  fields,
  invent,
  layouts,
  ...type
}: Definition<Gold, Cells, Layout>): DocumentType {
  return {
    ...type,
    schema: fields.schema,
    compose({ layout, size, capture }, dice) {
      const { draw, landscape, face } = layouts[layout as Layout];
      // Only the sans face has outlines to make an image from.
      const sheet = new Sheet(
        { landscape, face: isImage(capture) ? "sans" : face },
        dice.pick(ACCENTS),
      );
      const dates = dice.pick(DATE_STYLES);
      const gold = invent(dice, size);
      const decoy = () => {
        sheet.decoys++;
        return fields.bind(invent(dice, size), null, dates);
      };
      draw(sheet, fields.bind(gold, "", dates), { dice, size, decoy });
      sheet.finish();
      return { gold, sheet };
    },
  };
}

import type { Evidence, FieldRule } from "../scoring";
import type { Printing } from "./kit/marks";
import type { Sheet } from "./kit/sheet";
import { boxOf, type View } from "./pdf/capture";

/** A value on several lines has a box for each, and a coarse one round them all. */
function evidenceOf({ page, lines }: Printing, view: View): Evidence[] {
  const quote = lines.map((line) => line.text).join(" ");
  const each = lines.map((line) => ({ page, bbox: boxOf([line], view), quote: line.text }));
  return lines.length > 1
    ? [{ page, bbox: boxOf(lines, view), quote, coarse: true }, ...each]
    : each;
}

/** A rule for each printed cell, with every place in which it is printed. A blank has none. */
export function rulesOf(sheet: Sheet, views: View[]): FieldRule[] {
  return [...sheet.printings].map(([field_path, printings]) => ({
    field_path,
    evidence: printings.flatMap((printing) => evidenceOf(printing, views[printing.page - 1]!)),
  }));
}

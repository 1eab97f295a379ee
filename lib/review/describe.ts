import type { GoldEdit } from "../gold/edits";
import { stringifyJson } from "../json/value";
import { disputeOf, type ReviewCell } from "./cells";
import type { Overlap } from "./settle";

const MAX_VALUE_LENGTH = 200;

const EDIT_NAMES: Partial<Record<GoldEdit["kind"], string>> = {
  confirm: "keep the ground truth",
  dismiss: "keep the ground truth",
  blank: "mark blank",
  alternate: "also accept",
  box: "draw a box",
};

function describeEdit(edit: GoldEdit): string {
  const name = EDIT_NAMES[edit.kind] ?? edit.kind;
  if (!("value" in edit)) return name;
  const text = stringifyJson(edit.value);
  return `${name} ${text.slice(0, MAX_VALUE_LENGTH)}${text.length > MAX_VALUE_LENGTH ? "…" : ""}`;
}

export const describeEdits = (edits: GoldEdit[]) => edits.map(describeEdit).join(", ");

/** Which other decision keeps a cell from being settled, if one does. */
export function describeOverlap(cell: ReviewCell, overlaps: Overlap[]): string | undefined {
  const overlap = overlaps.find(({ outer, inner }) => outer === cell || inner === cell);
  if (!overlap) return undefined;
  const { outer, inner, path } = overlap;
  const verb = outer.votes[0]!.edits[0].kind === "remove record" ? "removes" : "replaces";
  return `The decision on ${disputeOf(outer).path} ${verb} all of ${path || "the document"}, but ${disputeOf(inner).path} has a decision of its own. Change or withdraw one of them.`;
}

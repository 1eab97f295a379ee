import { shortened } from "../display";
import type { GoldEdit } from "../gold/editing/types";
import { stringifyJson } from "../json/value";
import type { Cell } from "./cells";
import type { Overlap } from "./settle";

const MAX_VALUE_LENGTH = 200;

const EDIT_NAMES: Partial<Record<GoldEdit["kind"], string>> = {
  confirm: "keep the ground truth",
  dismiss: "leave the record out",
  blank: "mark blank",
  alternate: "also accept",
  box: "draw a box",
};

function describeEdit(edit: GoldEdit): string {
  const name = EDIT_NAMES[edit.kind] ?? edit.kind;
  if (!("value" in edit)) return name;
  return `${name} ${shortened(stringifyJson(edit.value), MAX_VALUE_LENGTH)}`;
}

export const describeEdits = (edits: GoldEdit[]) => edits.map(describeEdit).join(", ");

/** What came of a report that a version closed. There is no edit if another change overtook it. */
export function describeOutcome(edit: GoldEdit | undefined, version: number): string {
  if (!edit) return `Version ${version} changed or removed this value.`;
  if (edit.kind === "confirm" || edit.kind === "dismiss")
    return "It was checked, and the ground truth stays as it is.";
  return `It was corrected in version ${version}: ${describeEdit(edit)}.`;
}

/** Which other decision keeps a cell from being settled, if one does. */
export function describeOverlap(cell: Cell, overlaps: Overlap[]): string | undefined {
  const overlap = overlaps.find(({ outer, inner }) => outer === cell || inner === cell);
  if (!overlap) return undefined;
  const { outer, inner, path } = overlap;
  const verb = outer.votes[0]!.edits[0].kind === "remove record" ? "removes" : "replaces";
  return `The decision on ${outer.dispute.path} ${verb} all of ${path || "the document"}, but ${inner.dispute.path} has a decision of its own. Change or withdraw one of them.`;
}

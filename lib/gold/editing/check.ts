import { UserError } from "../../errors";
import { checkShape } from "../../formats/disk/limits";
import { childOf, formatPath, valueAt, type Segment } from "../../json/path";
import { isObject, type Json } from "../../json/value";
import { asShape, hasBox, isBlank, type Shaped, type Tree } from "../../scoring";
import { childTree } from "../agreement/reading";
import { isOnPage } from "../places";
import type { GoldEdit } from "./types";

export function misfit({ kind, segments }: GoldEdit, why: string): UserError {
  return new UserError(
    "bad_input",
    `The edit "${kind}" does not fit ${formatPath(segments) || "the document"}: ${why}.`,
  );
}

/** Objects on the way may be blank, and are then made; records must be there. */
function checkWay(edit: GoldEdit, gold: Json, segments: Segment[]): void {
  let value: Json | undefined = gold;
  segments.forEach((segment, depth) => {
    const here = formatPath(segments.slice(0, depth)) || "the ground truth";
    if (typeof segment === "number" && childOf(value, segment) === undefined)
      throw misfit(edit, `${here} has no record ${segment}`);
    if (typeof segment === "string" && !isObject(value) && !isBlank(value))
      throw misfit(edit, `${here} is no object`);
    value = childOf(value, segment);
  });
}

/** What can be told from the edit and the original gold alone. */
export function checkEdit(edit: GoldEdit, gold: Json): void {
  const { segments } = edit;
  const last = segments.at(-1);
  if (!edit.by.trim()) throw misfit(edit, "it does not say who made it");
  if ("value" in edit)
    checkShape(
      segments.reduce<Json>((inner) => [inner], edit.value),
      "The value",
    );
  if (edit.kind === "dismiss") return;
  checkWay(edit, gold, edit.kind === "add record" ? segments.slice(0, -1) : segments);

  if ((edit.kind === "add record" || edit.kind === "alternate") && isBlank(edit.value))
    throw misfit(edit, "its value is blank");
  if (edit.kind === "add record") {
    const list = valueAt(gold, segments.slice(0, -1));
    if (typeof last !== "number" || !(Array.isArray(list) || isBlank(list)))
      throw misfit(edit, "that is in no list");
    const length = Array.isArray(list) ? list.length : 0;
    if (!Number.isInteger(last) || last < 0 || last > length)
      throw misfit(edit, `the list's length is ${length}`);
  } else if (edit.kind === "remove record") {
    if (typeof last !== "number") throw misfit(edit, "that is no record of a list");
  } else if (edit.kind === "blank" || (edit.kind === "set" && isBlank(edit.value))) {
    if (typeof last !== "string")
      throw misfit(edit, last === undefined ? "it cannot be blank" : "remove the record");
  } else if (edit.kind === "box") {
    if (!Number.isInteger(edit.page) || edit.page < 1)
      throw misfit(edit, "pages are whole numbers from 1");
    if (edit.bbox && !(hasBox(edit) && isOnPage(edit.bbox)))
      throw misfit(edit, "a box is [x, y, width, height] in fractions of the page, and lies on it");
  }
}

/**
 * What the rulebook reads at a place. Rules and provenance belong to whole cells, so an edit may
 * not go inside one.
 */
export function treeAt(
  edit: GoldEdit,
  root: Tree | undefined,
  segments: Segment[],
): Shaped | undefined {
  return segments.reduce<Shaped | undefined>(
    (tree, segment, depth) => {
      if (tree?.kind === "cell")
        throw misfit(edit, `${formatPath(segments.slice(0, depth))} is one cell; set it whole`);
      return asShape(childTree(tree, segment), undefined);
    },
    asShape(root, undefined),
  );
}

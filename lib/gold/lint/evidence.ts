import { fieldOfPath, lookUp } from "../../json/path";
import {
  eachCellAt,
  hasBox,
  isBlank,
  NORMALIZERS,
  prepare,
  type FieldRule,
  type GoldDocument,
  type RulebookName,
} from "../../scoring";
import { isOnPage } from "../places";
import type { Cause, Findings } from "./findings";

/** Rules that the scorer would pass over in silence. */
export function lintRulePaths(
  document: GoldDocument,
  rulebook: RulebookName,
  findings: Findings,
): void {
  if (!document.rules.length) return;
  const { gold } = prepare({ ...document, rules: [] }, undefined, rulebook);
  for (const { field_path: path } of document.rules) {
    let found = false;
    eachCellAt(gold, path, 0, () => (found = true), undefined);
    if (found) continue;
    const value = lookUp(document.gold, path);
    if (value === undefined) {
      findings.add(
        "rule path not in the gold",
        path,
        "A rule names this path, which the ground truth lacks.",
        fieldOfPath(path),
      );
    } else if (!isBlank(value)) {
      const message = `A rule names this value, which is no cell under the ${rulebook} scoring rules, so the rule has no effect.`;
      findings.add("rule names no cell", path, message, fieldOfPath(path));
    }
  }
}

export function lintEvidence(rules: FieldRule[], pages: number | null, findings: Findings): void {
  for (const { field_path: path, evidence, normalizers = [] } of rules) {
    const add = (cause: Cause, message: string, likeness = fieldOfPath(path)) =>
      findings.add(cause, path, message, likeness);
    for (const name of normalizers) {
      if (NORMALIZERS.has(name)) continue;
      const known = [...NORMALIZERS.keys()].join(", ");
      add("unknown normalizer", `Unknown normalizer "${name}". The known ones are ${known}.`, name);
    }
    for (const place of evidence) {
      const { page, bbox } = place;
      if (typeof page === "number" && page < 1)
        add("no such page", `The evidence is on page ${page}, but pages count from 1.`);
      else if (typeof page === "number" && pages !== null && page > pages)
        add("no such page", `The evidence is on page ${page}, but the PDF ends at page ${pages}.`);
      if (!bbox) continue;
      if (typeof page !== "number") add("unusable box", "The box has no page, so it is ignored.");
      else if (!hasBox(place))
        add("unusable box", `The box [${bbox.join(", ")}] has no area, so it is ignored.`);
      else if (!isOnPage(bbox))
        add(
          "box off the page",
          `The box [${bbox.join(", ")}] leaves the page. Boxes are [x, y, width, height] in fractions of it.`,
        );
    }
  }
}

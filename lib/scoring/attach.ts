import type { Rulebook } from "./rulebook";
import type { Cell, Tree } from "./tree";
import type { Citation, FieldRule, Place } from "./types";

const [DOT, OPEN, CLOSE, ZERO] = [46, 91, 93, 48];

/**
 * Visits the cells that a path such as `rows[3].amount` names, reading it from `from`. A key may itself
 * hold dots and brackets, so every place at which it could end is tried.
 */
export function eachCellAt<T>(
  tree: Tree | undefined,
  path: string,
  from: number,
  visit: (cell: Cell, item: T) => void,
  item: T,
): void {
  if (!tree) return;
  if (tree.kind === "cell") {
    if (from === path.length) visit(tree, item);
  } else if (tree.kind === "choice") {
    for (const reading of tree.readings) eachCellAt(reading, path, from, visit, item);
  } else if (tree.kind === "list") {
    if (path.charCodeAt(from) !== OPEN) return;
    let index = 0;
    let at = from + 1;
    for (let digit; (digit = path.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++) index = 10 * index + digit;
    if (at > from + 1 && path.charCodeAt(at) === CLOSE) eachCellAt(tree.items[index], path, at + 1, visit, item);
  } else if (from === 0 || path.charCodeAt(from) === DOT) {
    const start = from === 0 ? 0 : from + 1;
    for (let end = start; end <= path.length; end++) {
      const code = end < path.length ? path.charCodeAt(end) : DOT;
      if (code !== DOT && code !== OPEN) continue;
      const key = path.slice(start, end);
      eachCellAt(
        tree.kind === "group"
          ? tree.children[tree.shape.slots.get(key) ?? tree.children.length]
          : tree.entries.get(key),
        path,
        end,
        visit,
        item,
      );
    }
  }
}

const hasPage = (place: Place) => typeof place.page === "number";

/** Gives gold cells their evidence, alternates and normalizers. Returns how many have a place. */
export function attachRules(gold: Tree | undefined, rules: FieldRule[], rulebook: Rulebook): number {
  let placed = 0;
  const attach = (cell: Cell, { evidence, normalizers }: FieldRule) => {
    const places = evidence.every(hasPage) ? evidence : evidence.filter(hasPage);
    if (places.length) {
      cell.places = cell.places?.concat(places) ?? places;
      placed++;
    }
    for (const { value } of evidence) {
      if (value === undefined || value === null || value === cell.value) continue;
      const reading = cell.shape.read(value, "gold");
      if (reading !== cell.reading && !cell.alternates?.includes(reading)) (cell.alternates ??= []).push(reading);
    }
    for (const name of normalizers ?? []) {
      const matcher = rulebook.normalizer?.(name);
      if (matcher) cell.comparisons = [...cell.comparisons, cell.shape.comparison(matcher)];
    }
  };
  for (const rule of rules) eachCellAt(gold, rule.field_path, 0, attach, rule);
  return placed;
}

function cite(cell: Cell, citation: Citation): void {
  if (cell.places) cell.places.push(citation);
  else cell.places = [citation];
}

/** Citations are looked up by the prediction's own paths. */
export function attachCitations(predicted: Tree | undefined, citations: Citation[]): void {
  for (const citation of citations)
    if (hasPage(citation)) eachCellAt(predicted, citation.field_path, 0, cite, citation);
}

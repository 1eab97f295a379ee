import type { Rulebook } from "./rulebook";
import type { Cell, Tree } from "./tree";
import type { Citation, FieldRule, Place } from "./types";

const DOT = 46;
const OPEN = 91;
const CLOSE = 93;
const ZERO = 48;
/** Up to this many keys, trying each is quicker than cutting one out of a path and hashing it. */
const FEW_KEYS = 16;

function endsKey(path: string, end: number): boolean {
  if (end >= path.length) return end === path.length;
  const next = path.charCodeAt(end);
  return next === DOT || next === OPEN;
}

/** Quicker than `startsWith` for short texts. */
function isTextAt(path: string, text: string, start: number): boolean {
  for (let at = 0; at < text.length; at++)
    if (path.charCodeAt(start + at) !== text.charCodeAt(at)) return false;
  return true;
}

/**
 * Visits the cells that a path such as `rows[3].amount` names, reading it from `from`. A key may
 * itself hold dots and brackets, so every place at which it could end is tried.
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
    for (let digit; (digit = path.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++)
      index = 10 * index + digit;
    if (at > from + 1 && path.charCodeAt(at) === CLOSE)
      eachCellAt(tree.items[index], path, at + 1, visit, item);
  } else if (from === 0 || path.charCodeAt(from) === DOT) {
    const start = from === 0 ? 0 : from + 1;
    if (tree.children.length <= FEW_KEYS) {
      const keys = tree.kind === "group" ? tree.shape.keys : tree.keys;
      for (let slot = 0; slot < keys.length; slot++) {
        const end = start + keys[slot]!.length;
        if (endsKey(path, end) && isTextAt(path, keys[slot]!, start))
          eachCellAt(tree.children[slot], path, end, visit, item);
      }
      return;
    }
    const last = start + (tree.kind === "group" ? tree.shape.longestKey : tree.longestKey);
    for (let end = start - 1; end < path.length && (end = nextBreak(path, end + 1)) <= last;) {
      const key = path.slice(start, end);
      const child =
        tree.kind === "group"
          ? tree.children[tree.shape.slots.get(key) ?? tree.children.length]
          : tree.entries.get(key);
      eachCellAt(child, path, end, visit, item);
    }
  }
}

function nextBreak(path: string, from: number): number {
  const dot = path.indexOf(".", from);
  const open = path.indexOf("[", from);
  return Math.min(dot < 0 ? path.length : dot, open < 0 ? path.length : open);
}

const hasPage = (place: Place) => typeof place.page === "number";

/** Gives gold cells their evidence, alternates and normalizers. Returns how many have a place. */
export function attachRules(
  gold: Tree | undefined,
  rules: FieldRule[],
  rulebook: Rulebook,
): number {
  let placed = 0;
  const attach = (cell: Cell, { evidence, normalizers }: FieldRule) => {
    let paged = 0;
    for (let at = 0; at < evidence.length; at++) {
      const { page, value } = evidence[at]!;
      if (typeof page === "number") paged++;
      if (value === undefined || value === null || value === cell.value) continue;
      const reading = cell.shape.read(value, "gold");
      if (reading !== cell.reading && !cell.alternates?.includes(reading))
        (cell.alternates ??= []).push(reading);
    }
    if (paged) {
      const places = paged === evidence.length ? evidence : evidence.filter(hasPage);
      cell.places = cell.places?.concat(places) ?? places;
      placed++;
    }
    if (!normalizers) return;
    for (const name of normalizers) {
      const matcher = rulebook.normalizer?.(name);
      if (matcher) cell.comparisons = [...cell.comparisons, cell.shape.comparison(matcher)];
    }
  };
  rules.forEach((rule) => eachCellAt(gold, rule.field_path, 0, attach, rule));
  return placed;
}

function cite(cell: Cell, citation: Citation): void {
  if (cell.places) cell.places.push(citation);
  else cell.places = [citation];
}

/** Citations are looked up by the prediction's own paths. */
export function attachCitations(predicted: Tree | undefined, citations: Citation[]): void {
  citations.forEach(
    (citation) =>
      hasPage(citation) && eachCellAt(predicted, citation.field_path, 0, cite, citation),
  );
}

import { childOf, valueAt, type Segment } from "../json/path";
import { sameJson, type Json } from "../json/value";
import { isBlank } from "../scoring";
import type { Dispute } from "./dispute";
import { matchRows } from "./match-rows";

/**
 * Where each dispute lies in a changed gold; nowhere if its record has gone, or what it doubted has
 * been changed.
 */
export function followDisputes(
  before: Json,
  after: Json,
  disputes: Dispute[],
): (Segment[] | undefined)[] {
  const matched = new Map<Json[], number[]>();
  function partnersOf(was: Json[], is: Json[]): number[] {
    if (!matched.has(was)) matched.set(was, matchRows(was, is));
    return matched.get(was)!;
  }
  const listOf = (value: Json | undefined) => (Array.isArray(value) ? value : []);

  return disputes.map(({ segments, kind, agreed }) => {
    const place: Segment[] = [];
    let was: Json | undefined = before;
    let is: Json | undefined = after;
    for (const segment of segments) {
      let next = segment;
      if (typeof segment === "number") {
        const rows = listOf(is);
        const partners = partnersOf(listOf(was), listOf(is));
        if (kind === "missing record" && place.length === segments.length - 1) {
          const added = rows.some((row, at) => sameJson(row, agreed) && !partners.includes(at));
          return added
            ? undefined
            : [...place, partners.slice(segment).find((at) => at >= 0) ?? rows.length];
        }
        next = partners[segment] ?? -1;
        if (next < 0) return undefined;
      }
      was = childOf(was, segment);
      is = childOf(is, next);
      place.push(next);
    }
    // A record that may not belong is still in doubt after one of its cells is corrected.
    return kind === "extra record" || sameJson(was ?? null, is ?? null) ? place : undefined;
  });
}

/** A dispute whose gold, and the candidate that stands for it, are what its place holds now. */
export function withCurrentGold(dispute: Dispute, root: Json): Dispute {
  if (dispute.kind === "missing record") return dispute;
  const gold = valueAt(root, dispute.segments) ?? null;
  // Agreement writes every kind of blank as null.
  if (isBlank(gold) && isBlank(dispute.gold)) return dispute;
  const candidates = dispute.candidates.map((candidate) =>
    sameJson(candidate.value, dispute.gold) ? { ...candidate, value: gold } : candidate,
  );
  return { ...dispute, gold, candidates };
}

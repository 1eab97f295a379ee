import { entriesOf, formatPath, valueAt, type Segment } from "../json/path";
import type { Box, FieldRule, GoldDocument } from "../scoring";
import type { Cited, Dispute } from "./dispute";
import { recordAround, rulesByPath } from "./paths";

/** Boxes are often stored to three decimals, which can carry one at the edge just past it. */
const MARGIN = 0.002;

export function isOnPage([x, y, width, height]: Box): boolean {
  return x >= -MARGIN && y >= -MARGIN && x + width <= 1 + MARGIN && y + height <= 1 + MARGIN;
}

/**
 * Citations as the evidence of the value at `base`. Systems cite pages from 0 and boxes in pixels;
 * gold must not.
 */
export function rulesOf(citations: Cited[], base: Segment[] = []): FieldRule[] {
  const byPath = new Map<string, FieldRule>();
  for (const { at, page, bbox } of citations) {
    if (page < 1) continue;
    const path = formatPath([...base, ...at]);
    if (!byPath.has(path)) byPath.set(path, { field_path: path, evidence: [] });
    byPath.get(path)!.evidence.push(bbox && isOnPage(bbox) ? { page, bbox: [...bbox] } : { page });
  }
  return [...byPath.values()];
}

export interface PagePlace {
  page: number;
  bbox: Box | null;
}

/** Finds where a disputed value is printed: by its evidence, or else by its record's page. */
export function placeFinder({ gold, rules }: GoldDocument): (dispute: Dispute) => PagePlace[] {
  const byPath = rulesByPath(rules);
  const placesAt = (segments: Segment[]) =>
    (byPath.get(formatPath(segments))?.evidence ?? []).flatMap(({ page, bbox }) =>
      typeof page === "number" ? { page, bbox: bbox ?? null } : [],
    );
  return ({ segments, kind }) => {
    const own = kind === "missing record" ? [] : placesAt(segments);
    const row = recordAround(segments);
    if (own.length || !row.length) return own;
    const [near] = entriesOf(valueAt(gold, row)).flatMap(([key]) => placesAt([...row, key]));
    return near ? [{ page: near.page, bbox: null }] : [];
  };
}

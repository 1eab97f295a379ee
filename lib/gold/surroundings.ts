import { entriesOf, formatPath, valueAt, type Segment } from "../json/path";
import { stringifyJson } from "../json/value";
import type { Box, GoldDocument } from "../scoring";
import type { Dispute } from "./dispute";
import { recordAround, rulesByPath } from "./paths";

const MAX_RECORD_LENGTH = 1500;

/** What a reviewer needs to find a disputed place in the PDF. */
export interface Surroundings {
  /** The gold's evidence there. Where it has none, only the page of its record. */
  places: { page: number; bbox: Box | null }[];
  /** The gold record that holds the cell, as JSON. */
  record?: string;
}

export function surroundingsIn({ gold, rules }: GoldDocument): (dispute: Dispute) => Surroundings {
  const byPath = rulesByPath(rules);
  const placesOf = (segments: Segment[]) =>
    (byPath.get(formatPath(segments))?.evidence ?? []).flatMap(({ page, bbox }) =>
      typeof page === "number" ? { page, bbox: bbox ?? null } : [],
    );
  return ({ segments, kind }) => {
    const row = recordAround(segments);
    const record = row.length ? valueAt(gold, row) : undefined;
    const own = kind === "missing record" ? [] : placesOf(segments);
    const [near] = entriesOf(record).flatMap(([key]) => placesOf([...row, key]));
    const isInside = record !== undefined && row.length < segments.length;
    return {
      places: own.length || !near ? own : [{ page: near.page, bbox: null }],
      record: isInside ? stringifyJson(record).slice(0, MAX_RECORD_LENGTH) : undefined,
    };
  };
}

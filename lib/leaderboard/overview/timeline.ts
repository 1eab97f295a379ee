import { onDate } from "../rankings/dates";
import { isPartial } from "../rankings/entries";
import type { Kind } from "../rankings/kinds";
import { configurationText, kindOfProduct } from "../systems/describe";
import type { Overview } from "./read-overview";
import type { Table } from "./tables";

/** Fewer would show no trend. */
const MIN_POINTS = 3;

export interface TimePoint {
  system: string;
  systemSlug: string;
  kind: Kind;
  openWeights: boolean;
  configuration: string;
  /** When its model was released, in milliseconds and in words. */
  time: number;
  released: string;
  score: number;
  /** No model that was released by then does better. */
  onFrontier: boolean;
}

function timelineOn({ rows }: Overview, table: Table) {
  const cells = rows.flatMap((row) => row.cells).filter((cell) => cell.table === table);
  const dated = cells
    .filter(({ product, entry }) => product.releaseDate && !isPartial(entry))
    .sort(
      (a, b) => a.product.releaseDate.localeCompare(b.product.releaseDate) || b.score - a.score,
    );
  let best = -1;
  const points = dated.map(({ product, entry, score }): TimePoint => {
    const onFrontier = score > best;
    best = Math.max(best, score);
    return {
      system: product.title,
      systemSlug: entry.systemSlug,
      kind: kindOfProduct(product),
      openWeights: !!product.openWeights,
      configuration: configurationText(table.slug, entry, product),
      time: Date.parse(product.releaseDate),
      released: onDate(product.releaseDate),
      score,
      onFrontier,
    };
  });
  // The first points get the labels.
  points.sort((a, b) => Number(b.onFrontier) - Number(a.onFrontier));
  return { table, points, leftOut: cells.length - dated.length };
}

export type Timeline = ReturnType<typeof timelineOn>;

/** For each board that has enough, its products by their model's release date. */
export function timelinesOf(overview: Overview): Timeline[] {
  return overview.columns
    .map((table) => timelineOn(overview, table))
    .filter(({ points }) => points.length >= MIN_POINTS);
}

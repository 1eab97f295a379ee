import { KINDS, type Kind } from "@/lib/leaderboard/rankings/kinds";
import { kindsAmong, seriesColour, seriesOfKind, SHAPES } from "./colour";

/** A system on a chart that has a frontier. */
export interface Point {
  system: string;
  kind: Kind;
  score: number;
  onFrontier: boolean;
}

export function Dot({ cx, cy, payload }: { cx?: number; cy?: number; payload?: Point }) {
  const { kind, onFrontier, system } = payload!;
  const series = seriesOfKind(kind);
  return (
    <g transform={`translate(${cx} ${cy})`} cursor="pointer" data-system={system}>
      <circle r={11} fill="transparent" />
      <path
        d={SHAPES[series]}
        transform={onFrontier ? "scale(1.2)" : undefined}
        fill={seriesColour(series)}
        fillOpacity={onFrontier ? 1 : 0.6}
      />
    </g>
  );
}

/** For a saved copy. One kind needs none. */
export function legendOf(points: Point[]) {
  const legend = kindsAmong(points).map((kind) => ({
    text: KINDS[kind].label,
    colour: seriesColour(seriesOfKind(kind)),
    shape: SHAPES[seriesOfKind(kind)],
  }));
  return legend.length > 1 ? legend : [];
}

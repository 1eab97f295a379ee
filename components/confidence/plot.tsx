import type { ReactNode } from "react";
import { along } from "../ui/score-bar";

export interface Axis {
  label: string;
  /** Fractions, rising from 0. The last is the end of the axis. */
  ticks: number[];
}

export const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

const tickText = (fraction: number) => `${Number((100 * fraction).toPrecision(6))}%`;

/** Round steps from 0 to at least `most`. */
export function ticksUpTo(most: number): number[] {
  const steps = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2];
  const step = steps.find((each) => 5 * each >= most)!;
  return Array.from({ length: Math.max(2, Math.ceil(most / step)) + 1 }, (_, at) => at * step);
}

/** A line through points that are given as shares of the plot, from its bottom left. */
export function PlotLine({
  points,
  colour,
  dashes,
}: {
  points: number[][];
  colour: string;
  dashes?: string;
}) {
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" overflow="visible">
      <polyline
        points={points.map(([x, y]) => `${x!.toFixed(4)},${(1 - y!).toFixed(4)}`).join(" ")}
        fill="none"
        stroke={colour}
        strokeWidth={dashes ? 1.25 : 2}
        strokeDasharray={dashes}
        strokeLinejoin="round"
        vectorEffect="non-scaling-stroke"
      />
    </svg>
  );
}

/** A line across a plot for each tick, from the first at its bottom to the last at its top. */
export function ScoreLines({ ticks }: { ticks: number[] }) {
  const [low = 0] = ticks;
  return ticks.map((tick) => {
    const top = along(1 - (tick - low) / (ticks.at(-1)! - low));
    return (
      <g key={tick}>
        <line x2="100%" y1={top} y2={top} stroke="var(--rule)" />
        <text x={-8} y={top} dy={4} textAnchor="end">
          {tickText(tick)}
        </text>
      </g>
    );
  });
}

/**
 * Two axes of shares. All is placed in percent, so it fits any width with no script, and prints as
 * it shows.
 */
export function Plot({
  title,
  x,
  y,
  children,
}: {
  title: string;
  x: Axis;
  y: Axis;
  children: ReactNode;
}) {
  return (
    <figure className="break-inside-avoid text-xs text-soft">
      <p>{y.label}</p>
      <div className="pt-3 pr-4 pb-6 pl-11">
        <svg role="img" aria-label={title} className="h-56 w-full overflow-visible fill-soft">
          <ScoreLines ticks={y.ticks} />
          {x.ticks.map((tick) => (
            <text key={tick} x={along(tick / x.ticks.at(-1)!)} y="100%" dy={18} textAnchor="middle">
              {tickText(tick)}
            </text>
          ))}
          {children}
        </svg>
      </div>
      <p className="pl-7 text-center">{x.label}</p>
    </figure>
  );
}

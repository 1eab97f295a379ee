// Leaders are often a point or two apart, which bars from 0 to 100% cannot show. So the part of
// the scale in which they lie is stretched, and what lies below it is squeezed.
import type { Range } from "../../stats/sample";

const LEADERS = 20;
/** In points. Stretching fewer would make a gap of chance look large. */
const LEAST_SPAN = 5;
/** The share of a bar's length that lies below the stretched part. */
export const SQUEEZED = 0.3;

/** In whole percent. Where nothing is stretched, `from` is zero. */
export interface BarScale {
  from: number;
  to: number;
}

export function barScaleOf(rows: { score: number | null; interval?: Range }[]): BarScale {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => b - a);
  const [best = 0] = scores;
  const last = scores.slice(0, LEADERS).at(-1) ?? 0;
  if (best === last) return { from: 0, to: 100 };
  const highest = rows.reduce((most, { interval }) => Math.max(most, interval?.[1] ?? 0), best);
  const step = highest - last < 0.1 ? 1 : 5;
  const stepsIn = (score: number) => Number(((100 * score) / step).toFixed(6));
  const to = step * Math.ceil(stepsIn(highest));
  const from = Math.min(step * Math.floor(stepsIn(last)), to - LEAST_SPAN);
  return { from: 2 * from > to ? from : 0, to };
}

/** How far along a bar a score lies, from 0 to 1. */
export function alongBar({ from, to }: BarScale, score: number): number {
  const points = 100 * score;
  if (!from) return points / to;
  if (points < from) return (SQUEEZED * points) / from;
  return SQUEEZED + ((1 - SQUEEZED) * (points - from)) / (to - from);
}

export function barScaleText({ from, to }: BarScale): string {
  if (from) return `Bars are zoomed: 0–${from}% up to the notch, then ${from}–${to}%.`;
  return to < 100 ? `Bars are zoomed: a full one is ${to}%.` : "";
}

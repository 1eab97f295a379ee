import type { ReactNode } from "react";
import { Unknown } from "@/components/ui/figure";
import { inPoints } from "@/lib/display";
import { along } from "../ui/score-bar";
import { Mark, seriesColour, SHAPES } from "./colour";

export interface DotRow {
  key: string;
  label: ReactNode;
  /** One for each series. */
  values: (number | null)[];
  /** Why a series has no value. */
  unknown(at: number): string;
  /** For an amount such as a cost: it has a scale of its own from zero, and less is better. */
  format?(value: number): string;
}

export interface Series {
  name: string;
  series: number;
}

/** A series' colour, deep enough to read as text. */
const seriesInk = (series: number) =>
  `color-mix(in oklab, ${seriesColour(series)} 72%, var(--ink))`;

/** The narrowest axis of four even steps, in whole points, that holds the scores. */
export function fittedAxis(scores: number[]) {
  const least = 100 * Math.min(1, ...scores);
  const most = 100 * Math.max(0, ...scores);
  const lowFor = (step: number) => Math.min(100 - 4 * step, Math.floor(least / step) * step);
  const step = [2, 5, 10, 15, 20].find((each) => lowFor(each) + 4 * each >= most) ?? 25;
  const low = step === 25 ? 0 : lowFor(step);
  return {
    ticks: [0, 1, 2, 3, 4].map((at) => low + at * step),
    shareOf: (score: number) => (100 * score - low) / (4 * step),
  };
}

const OVERLAP = 0.035;
const LIFTS = [0, -8, 8, -14, 14, 0];

function Track({ shares, series }: { shares: (number | null)[]; series: Series[] }) {
  const known = shares.filter((share) => share !== null);
  return (
    <svg aria-hidden className="h-7 w-full overflow-visible">
      <line x2="100%" y1="14" y2="14" stroke="var(--rule)" />
      <line
        x1={along(Math.min(...known))}
        x2={along(Math.max(...known))}
        y1="14"
        y2="14"
        stroke="var(--edge)"
        strokeOpacity={0.45}
        strokeWidth={3}
      />
      {shares.map((share, at) => {
        if (share === null) return null;
        // Marks that would hide each other step aside.
        const near = shares
          .slice(0, at)
          .filter((other) => other !== null && Math.abs(other - share) < OVERLAP);
        const own = series[at]!.series;
        return (
          <svg key={at} x={along(share)} y={14 + LIFTS[near.length]!} className="overflow-visible">
            <path
              d={SHAPES[own % SHAPES.length]}
              transform="scale(1.2)"
              fill={seriesColour(own)}
              stroke="var(--paper)"
            />
          </svg>
        );
      })}
    </svg>
  );
}

// On a phone, the track has a line of its own below the label and the figures.
const ROW = "flex flex-wrap items-center sm:flex-nowrap";
const LABEL = "min-w-0 grow basis-0 pr-2 wrap-anywhere sm:grow-0 sm:basis-36";
const TRACK = "order-last basis-full px-2 sm:order-none sm:grow sm:basis-0 sm:px-4";

/** Rows of figures, with a mark for each series on a line, and the best figure in bold. */
export function DotPlot({
  label,
  series,
  rows,
}: {
  label: string;
  series: Series[];
  rows: DotRow[];
}) {
  const hasAmounts = rows.some(({ format }) => format);
  const axis = fittedAxis(rows.flatMap(({ values }) => values.filter((value) => value !== null)));
  const scoreWidth = series.length > 4 ? "w-10 sm:w-12" : "w-12";
  const figure = `shrink-0 text-right text-[13px] tabular-nums ${hasAmounts ? "w-13 sm:w-16" : scoreWidth}`;
  const labelClass = `${LABEL} ${hasAmounts && series.length > 3 ? "max-sm:basis-full" : ""}`;
  return (
    <div role="table" aria-label={label}>
      <div role="row" className={ROW}>
        <div role="columnheader" className="grow">
          <span className="sr-only">{label}</span>
        </div>
        {series.map(({ name, series }) => (
          <div key={series} role="columnheader" title={name} className={figure}>
            <Mark series={series} />
            <span className="sr-only">{name}</span>
          </div>
        ))}
      </div>
      {rows.map(({ key, label, values, unknown, format }) => {
        const known = values.filter((value) => value !== null);
        const write = format ?? inPoints;
        const best = write((format ? Math.min : Math.max)(...known));
        const isTie = known.every((value) => write(value) === best);
        const shareOf = format
          ? (value: number) => value / (Math.max(...known) || 1)
          : axis.shareOf;
        return (
          <div key={key} role="row" className={`${ROW} justify-end py-1`}>
            <div role="rowheader" className={labelClass}>
              {label}
            </div>
            <div className={TRACK}>
              <Track
                shares={values.map((value) => (value === null ? null : shareOf(value)))}
                series={series}
              />
            </div>
            {values.map((value, at) => (
              <div
                key={at}
                role="cell"
                style={{ color: seriesInk(series[at]!.series) }}
                className={`${figure} ${value !== null && !isTie && write(value) === best ? "font-bold" : ""}`}
              >
                {value === null ? <Unknown reason={unknown(at)} /> : write(value)}
              </div>
            ))}
          </div>
        );
      })}
      {!hasAmounts && (
        <div aria-hidden className={ROW}>
          <div className={`${LABEL} max-sm:hidden`} />
          <div className={TRACK}>
            <svg className="h-4 w-full overflow-visible fill-soft text-[11px]">
              {axis.ticks.map((tick, at) => (
                <text key={tick} x={along(at / 4)} y="12" textAnchor="middle">
                  {tick}%
                </text>
              ))}
            </svg>
          </div>
          {series.map(({ series }) => (
            <div key={series} className={`${figure} max-sm:hidden`} />
          ))}
        </div>
      )}
    </div>
  );
}

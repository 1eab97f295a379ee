import { Legend, seriesColour, SHAPES } from "@/components/charts/colour";
import { percent } from "@/lib/display";
import { thresholdText } from "@/lib/advice/amounts";
import type { CurvePoint } from "@/lib/scoring";
import { along } from "../ui/score-bar";
import { Plot, PlotLine, QUARTERS, ticksUpTo } from "./plot";

const MAX_MARKS = 12;

export interface Curve {
  system: string;
  /** Its colour and shape. */
  series: number;
  points: CurvePoint[];
}

function Marks({ system, series, points, top }: Curve & { top: number }) {
  const every = Math.ceil(points.length / MAX_MARKS);
  return points
    .filter((_, at) => (points.length - 1 - at) % every === 0)
    .map(({ threshold, accepted, error }) => (
      <svg key={threshold} x={along(accepted)} y={along(1 - error / top)} overflow="visible">
        <path d={SHAPES[series % SHAPES.length]} fill={seriesColour(series)} transform="scale(.8)">
          <title>{`${system}, from a score of ${thresholdText(threshold)}: ${percent(accepted)} accepted, of which ${percent(error)} wrong`}</title>
        </path>
      </svg>
    ));
}

/** The share accepted against the error among the accepted. `allowed` is a target's error. */
export function RiskChart({ curves, allowed }: { curves: Curve[]; allowed?: number }) {
  const errors = curves.flatMap(({ points }) => points.map(({ error }) => error));
  const ticks = ticksUpTo(Math.max(allowed ?? 0, ...errors));
  const top = ticks.at(-1)!;
  const ends = curves.map(({ system, points }) => {
    const { accepted, error } = points[0]!;
    return `${system}: from ${percent(error)} wrong with ${percent(accepted)} accepted to ${percent(points.at(-1)!.error)} with all.`;
  });
  return (
    <div className="space-y-2">
      {curves.length > 1 || allowed !== undefined ? (
        <Legend items={curves.map(({ system, series }) => ({ label: system, series }))} />
      ) : null}
      <Plot
        title={`Error among the accepted values. ${ends.join(" ")}`}
        x={{ label: "Values accepted, the surest first", ticks: QUARTERS }}
        y={{ label: "Wrong among the accepted", ticks }}
      >
        {allowed !== undefined && (
          <>
            <PlotLine
              points={[0, 1].map((x) => [x, allowed / top])}
              colour="var(--ink)"
              dashes="4 4"
            />
            <text x={4} y={along(1 - allowed / top)} dy={-5} className="fill-ink">
              Your target
            </text>
          </>
        )}
        {curves.map((curve) => (
          <g key={curve.series}>
            <PlotLine
              points={curve.points.map(({ accepted, error }) => [accepted, error / top])}
              colour={seriesColour(curve.series)}
            />
            <Marks {...curve} top={top} />
          </g>
        ))}
      </Plot>
    </div>
  );
}

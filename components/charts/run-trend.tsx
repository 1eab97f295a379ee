import { percent } from "@/lib/display";
import { ScoreLines } from "../confidence/plot";
import { along } from "../ui/score-bar";
import { seriesColour } from "./colour";
import { fittedAxis } from "./dot-plot";

const MAX_LABELLED = 8;

interface Props {
  /** Earliest first. */
  runs: { id: string; name: string; score: number; onBoard: boolean }[];
  baseline?: number;
}

/** A system's score from run to run. The table below it gives the same figures as text. */
export function RunTrend({ runs, baseline }: Props) {
  const axis = fittedAxis([
    ...runs.map(({ score }) => score),
    ...(baseline === undefined ? [] : [baseline]),
  ]);
  const yOf = (score: number) => along(1 - axis.shareOf(score));
  const xOf = (at: number) => along((at + 0.5) / runs.length);
  const colour = seriesColour(0);
  const filled = runs.filter(({ onBoard }) => onBoard).length;
  return (
    <figure className="space-y-2 pt-5 pl-10 text-[11px] text-soft">
      <svg
        role="img"
        aria-label="The score of each run, earliest first"
        className="h-40 w-full overflow-visible fill-soft"
      >
        <ScoreLines ticks={axis.ticks.map((points) => points / 100)} />
        {baseline !== undefined && (
          <line
            x2="100%"
            y1={yOf(baseline)}
            y2={yOf(baseline)}
            stroke="var(--soft)"
            strokeDasharray="4 4"
          />
        )}
        {runs.slice(1).map(({ id, score }, at) => (
          <line
            key={id}
            x1={xOf(at)}
            y1={yOf(runs[at]!.score)}
            x2={xOf(at + 1)}
            y2={yOf(score)}
            stroke={colour}
            strokeWidth={2}
          />
        ))}
        {runs.map(({ id, name, score, onBoard }, at) => (
          <g key={id}>
            <title>{`${name}: ${percent(score)}`}</title>
            <circle
              cx={xOf(at)}
              cy={yOf(score)}
              r={onBoard ? 5.5 : 4}
              fill={onBoard ? colour : "var(--paper)"}
              stroke={colour}
              strokeWidth={2}
            />
            {runs.length <= MAX_LABELLED && (
              <text
                x={xOf(at)}
                y={yOf(score)}
                dy="-11"
                textAnchor="middle"
                className="fill-ink font-medium"
              >
                {percent(score)}
              </text>
            )}
          </g>
        ))}
      </svg>
      {runs.length <= MAX_LABELLED && (
        <div aria-hidden className="grid auto-cols-fr grid-flow-col text-center">
          {runs.map(({ id, name }) => (
            <span key={id} className="truncate px-1">
              {name}
            </span>
          ))}
        </div>
      )}
      <figcaption>
        Earliest first. {filled === 1 && "The filled dot is on the board. "}
        {filled > 1 && "The filled dots are repeats, whose mean is on the board. "}
        {baseline !== undefined && "The dashed line is the pinned baseline."}
      </figcaption>
    </figure>
  );
}

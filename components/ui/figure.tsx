import { percent, UNKNOWN } from "@/lib/display";
import {
  figureText,
  METRICS,
  type MetricName,
  type SomeFigures,
} from "@/lib/leaderboard/scores/figures";
import { Tooltip } from "./tooltip";

export function MetricLabel({ name }: { name: MetricName }) {
  return <Tooltip text={METRICS[name].help}>{METRICS[name].label}</Tooltip>;
}

export function Unknown({ reason }: { reason: string }) {
  return (
    <span title={reason} role="img" aria-label={`Unknown: ${reason}`} className="text-soft">
      {UNKNOWN}
    </span>
  );
}

export function LowerBound({ exact }: { exact: boolean }) {
  return (
    !exact && <span title="A lower bound: pairing a long list ran past the work budget">≥ </span>
  );
}

/** A score, marked if it is only a lower bound. */
export function Percent({ score, exact }: { score: number | null; exact: boolean }) {
  return (
    <>
      <LowerBound exact={exact} />
      {percent(score)}
    </>
  );
}

/** A figure in its metric's format, or a dash that says why there is none. */
export function Figure({ name, of }: { name: MetricName; of: SomeFigures }) {
  return of[name] === null ? <Unknown reason={METRICS[name].unknown} /> : figureText(of, name);
}

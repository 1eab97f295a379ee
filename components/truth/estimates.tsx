import { Badge } from "@/components/ui/notice";
import { inPoints, percent } from "@/lib/display";
import type { NamedOutlook } from "@/lib/truth/state";

const STANDINGS = { open: "Could win", clear: "Winner", level: "Level" };

/** The scale ends on multiples of this. */
const TICK = 0.05;

function scaleOf({ systems }: NamedOutlook) {
  const least = Math.min(...systems.map(({ range }) => range[0]));
  const from = Math.min(1 - TICK, TICK * Math.floor(least / TICK));
  return { from, placeOf: (score: number) => (100 * (score - from)) / (1 - from) };
}

/** Each system's estimated accuracy as a dot, on the range that it could still have. */
export function Estimates({ outlook }: { outlook: NamedOutlook }) {
  const { from, placeOf } = scaleOf(outlook);
  const columns =
    "grid grid-cols-[1fr_auto] items-center gap-x-4 sm:grid-cols-[minmax(0,2fr)_minmax(0,3fr)_10.5rem]";
  return (
    <div>
      <ol aria-label="Estimated accuracy" className="space-y-2">
        {outlook.systems.map(({ system, score, range: [low, high], leads }) => (
          <li key={system} className={columns}>
            <span className="wrap-anywhere">
              <span className={leads ? "font-semibold" : "text-soft"}>{system}</span>{" "}
              {leads && (
                <Badge tone={outlook.verdict === "open" ? "warn" : "good"}>
                  {STANDINGS[outlook.verdict]}
                </Badge>
              )}
            </span>
            <span
              aria-hidden
              className={`relative h-4 max-sm:order-last max-sm:col-span-2 ${leads ? "text-accent" : "text-soft"}`}
            >
              <i className="absolute inset-x-0 top-1/2 border-t border-rule" />
              <i
                className="absolute top-1 h-2 rounded-full bg-current opacity-25"
                style={{ left: `${placeOf(low)}%`, width: `${placeOf(high) - placeOf(low)}%` }}
              />
              <i
                className="absolute top-0.5 -ml-1.5 size-3 rounded-full bg-current"
                style={{ left: `${placeOf(score)}%` }}
              />
            </span>
            <span className="text-right whitespace-nowrap tabular-nums">
              <b>{percent(score)}</b>{" "}
              {inPoints(low) !== inPoints(high) && (
                <span className="text-xs text-soft">
                  {inPoints(low)} to {inPoints(high)}
                </span>
              )}
            </span>
          </li>
        ))}
      </ol>
      <div aria-hidden className={`${columns} aside pt-1`}>
        <span className="col-span-2 flex justify-between sm:col-span-1 sm:col-start-2">
          <span>{Math.round(100 * from)}%</span>
          <span>100%</span>
        </span>
      </div>
    </div>
  );
}

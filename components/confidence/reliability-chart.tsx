import { seriesColour } from "@/components/charts/colour";
import { percent, plural } from "@/lib/display";
import type { Bin } from "@/lib/scoring";
import { along } from "../ui/score-bar";
import { Plot, PlotLine, QUARTERS } from "./plot";

/** For each tenth of the scores: how sure the system was, against how often it was right. */
export function ReliabilityChart({ bins }: { bins: Bin[] }) {
  const most = Math.max(...bins.map(({ cells }) => cells));
  const points = bins
    .filter(({ cells }) => cells)
    .map(({ cells, correct, totalScore }) => {
      const stated = totalScore / cells;
      const right = correct / cells;
      const text = `${plural(cells, "value")} stated at ${percent(stated)}: ${percent(right)} right.`;
      return { stated, right, text, radius: 3 + 8 * Math.sqrt(cells / most) };
    });
  return (
    <Plot
      title={`Reliability. ${points.map(({ text }) => text).join(" ")}`}
      x={{ label: "Stated confidence", ticks: QUARTERS }}
      y={{ label: "Share that is right", ticks: QUARTERS }}
    >
      <PlotLine points={[0, 1].map((end) => [end, end])} colour="var(--edge)" dashes="4 4" />
      <PlotLine
        points={points.map(({ stated, right }) => [stated, right])}
        colour={seriesColour(0)}
      />
      {points.map(({ stated, right, text, radius }) => (
        <circle
          key={stated}
          cx={along(stated)}
          cy={along(1 - right)}
          r={radius}
          fill={seriesColour(0)}
          stroke="var(--paper)"
        >
          <title>{text}</title>
        </circle>
      ))}
    </Plot>
  );
}

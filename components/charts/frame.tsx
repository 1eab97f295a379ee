"use client";

import { useRef, type ReactElement, type ReactNode } from "react";
import { ResponsiveContainer, type LabelProps, Tooltip, type TooltipContentProps } from "recharts";
import { wholePercent } from "@/lib/display";
import { saveChart, type Note } from "./save";

export const AXIS = {
  axisLine: false,
  tick: { fill: "var(--soft)", fontSize: 12 },
  tickLine: false,
} as const;
export const GRID = { stroke: "var(--rule)", vertical: false } as const;
export const axisLabel = (value: string, side: "x" | "y"): LabelProps => ({
  value,
  fill: "var(--soft)",
  fontSize: 12,
  ...(side === "x"
    ? { position: "insideBottom", offset: -10 }
    : { angle: -90, position: "insideLeft", offset: 6, textAnchor: "middle" }),
});
/** The axis of a score, up a chart's left side. */
export const scoreSide = (label: string) => ({
  ...AXIS,
  width: 54,
  tickFormatter: wholePercent,
  label: axisLabel(label, "y"),
});

export const MARGIN = { top: 12, right: 16, bottom: 16, left: 0 };

interface Props {
  name: string;
  height?: number | string;
  /** The legend and caption that a saved copy needs. */
  notes: Note[];
  children: ReactElement;
}

/** Sizes a chart, and offers it as SVG and PNG. */
export function ChartFrame({ name, height = "100%", notes, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const save = (format: "svg" | "png") => {
    const svg = frame.current!.querySelector<SVGSVGElement>(".recharts-wrapper > svg");
    if (svg) void saveChart(svg, notes, name, format);
  };
  return (
    <div className="relative" style={{ height }}>
      <div ref={frame} className="h-full">
        <ResponsiveContainer>{children}</ResponsiveContainer>
      </div>
      <div className="absolute right-0 -bottom-1 flex text-xs print:hidden">
        {(["svg", "png"] as const).map((format) => (
          <button
            key={format}
            type="button"
            aria-label={`Save the ${name} chart as ${format.toUpperCase()}`}
            className="quiet-link h-6 w-9 text-soft"
            onClick={() => save(format)}
          >
            {format.toUpperCase()}
          </button>
        ))}
      </div>
    </div>
  );
}

/** What a chart says of the points under the pointer. */
export function ChartTip<Point>({
  cursor = false,
  tell,
}: {
  cursor?: boolean;
  tell(point: Point): ReactNode;
}) {
  const content = ({ payload }: TooltipContentProps) =>
    payload?.[0] && (
      <div className="max-w-64 popup px-3 py-2 text-xs wrap-anywhere">
        {tell(payload[0].payload as Point)}
      </div>
    );
  return <Tooltip isAnimationActive={false} cursor={cursor} content={content} />;
}

"use client";

import { usePlotArea } from "recharts";
import type { Point } from "./dots";
import { MARGIN } from "./frame";
import { LABEL_HEIGHT, placeLabels } from "./labels";
import type { Domain } from "./scales";

const MAX_LABEL_LENGTH = 30;
const MAX_ALL_NAMED = 14;
const FONT_SIZE = 11.5;

/** The frontier, and as many names as there is room for. */
export function Annotations({
  points,
  scores,
}: {
  /** `along` is a place on the other axis, from 0 to 1. */
  points: (Point & { along: number })[];
  scores: Domain;
}) {
  const area = usePlotArea();
  if (!area) return null;
  const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;
  ruler.font = `600 ${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  const marks = points.map(({ system, along, score, onFrontier }) => {
    const letters = [...system];
    const text =
      letters.length > MAX_LABEL_LENGTH
        ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join("")}…`
        : system;
    const x = area.x + area.width * along;
    const y = area.y + (area.height * (scores[1] - score)) / (scores[1] - scores[0]);
    return {
      x,
      y,
      text,
      onFrontier,
      width: Math.ceil(ruler.measureText(text).width) + 2,
    };
  });
  // Where there are many points, only the frontier is named.
  const named =
    marks.length <= MAX_ALL_NAMED
      ? marks.length
      : marks.filter(({ onFrontier }) => onFrontier).length;
  const corners = marks.filter(({ onFrontier }) => onFrontier);
  const frontier = corners.map(({ x, y }, at) => (at ? `H${x}V${y}` : `M${x} ${y}`));
  const steps = corners.flatMap(({ x, y }, at) => {
    const next = corners[at + 1] ?? { x: area.x + area.width, y };
    return [
      { x, y, width: next.x - x, height: 1 },
      { x: next.x, y: next.y, width: 1, height: y - next.y },
    ];
  });
  const places = placeLabels(
    marks,
    { ...area, y: 0, height: area.y + area.height, width: area.width + MARGIN.right },
    steps,
    named,
  );
  const labels = marks.flatMap((mark, at) => (places[at] ? { ...mark, place: places[at] } : []));
  return (
    <g pointerEvents="none">
      <path
        d={`${frontier.join("")}H${area.x + area.width}`}
        fill="none"
        stroke="var(--edge)"
        strokeWidth={1.25}
        strokeDasharray="4 3"
      />
      {labels.map(({ x, y, place }, at) => {
        const endX = Math.min(Math.max(x, place.x), place.x + place.width);
        const endY = Math.min(Math.max(y, place.y), place.y + LABEL_HEIGHT);
        return (
          <line
            key={at}
            x1={x}
            y1={y}
            x2={endX}
            y2={endY}
            stroke="var(--soft)"
            strokeOpacity={0.7}
            strokeWidth={0.75}
          />
        );
      })}
      {labels.map(({ text, place, onFrontier }, at) => (
        <text
          key={at}
          data-label
          x={place.x + 1}
          y={place.y + LABEL_HEIGHT - 2.5}
          fontSize={FONT_SIZE}
          fontWeight={onFrontier ? 600 : 400}
          fill={onFrontier ? "var(--ink)" : "var(--soft)"}
          stroke="var(--paper)"
          strokeWidth={2.5}
          paintOrder="stroke"
        >
          {text}
        </text>
      ))}
    </g>
  );
}

import type { Box } from "../../scoring";
import type { Dice } from "../dice";
import type { Area } from "../kit/marks";

/**
 * How the pages reached the PDF, if not straight from a program.
 * - `rotated`, `upside down`: the page carries `/Rotate` 90 or 180.
 * - `sideways`: the content is drawn a quarter turn anticlockwise on an unrotated page.
 * - `image`: a clean black-and-white image, with no text layer.
 * - `scan`: the same, askew and speckled.
 */
export type Capture = "rotated" | "upside down" | "sideways" | "image" | "scan";

export const isImage = (capture?: Capture) => capture === "image" || capture === "scan";

/** The page as displayed, and where each point of the upright page lands on it. */
export interface View {
  width: number;
  height: number;
  place(x: number, y: number): [x: number, y: number];
}

export function viewOf(
  capture: Capture | undefined,
  width: number,
  height: number,
  dice: Dice,
): View {
  if (capture === "rotated")
    return { width: height, height: width, place: (x, y) => [height - y, x] };
  if (capture === "sideways")
    return { width: height, height: width, place: (x, y) => [y, width - x] };
  if (capture === "upside down") return { width, height, place: (x, y) => [width - x, height - y] };
  if (capture !== "scan") return { width, height, place: (x, y) => [x, y] };
  // About half a degree. Unlike Math.sin and Math.cos, a square root is the same to the last bit on
  // every machine.
  const sin = dice.amount(0.005, 0.012, 4) * dice.pick([-1, 1]);
  const cos = Math.sqrt(1 - sin * sin);
  const cx = width / 2;
  const cy = height / 2;
  return {
    width,
    height,
    place: (x, y) => [cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos],
  };
}

export function cornersOf({ x, y, width, height }: Area, view: View): [number, number][] {
  return [
    view.place(x, y),
    view.place(x + width, y),
    view.place(x + width, y + height),
    view.place(x, y + height),
  ];
}

const STEPS = 10_000;

/** The box round some areas as displayed, rounded outwards. */
export function boxOf(areas: Area[], view: View): Box {
  const corners = areas.flatMap((area) => cornersOf(area, view));
  const xs = corners.map(([x]) => (x / view.width) * STEPS);
  const ys = corners.map(([, y]) => (y / view.height) * STEPS);
  const x = Math.floor(Math.min(...xs));
  const y = Math.floor(Math.min(...ys));
  return [
    x / STEPS,
    y / STEPS,
    (Math.ceil(Math.max(...xs)) - x) / STEPS,
    (Math.ceil(Math.max(...ys)) - y) / STEPS,
  ];
}

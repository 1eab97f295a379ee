export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Labelled {
  x: number;
  y: number;
  width: number;
}

export const LABEL_HEIGHT = 14;
const MARK = 5;
const DISTANCES = [8, 18, 30, 44, 60, 80];
const DIRECTIONS = [0, 8, 12, 4, 14, 2, 10, 6, 15, 1, 9, 7, 13, 3, 11, 5].map(
  (step) => (step * Math.PI) / 8,
);

export const overlaps = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/**
 * Gives the first `named` points, in order, the nearest place where its label covers no point and
 * no earlier label. It keeps off `lines` if that takes it no further away. A label with no such
 * place is left out; the point still names itself on hover.
 */
export function placeLabels(
  points: Labelled[],
  area: Rect,
  lines: Rect[] = [],
  named = points.length,
): (Rect | undefined)[] {
  const taken: Rect[] = points.map(({ x, y }) => ({
    x: x - MARK,
    y: y - MARK,
    width: 2 * MARK,
    height: 2 * MARK,
  }));
  const inside = ({ x, y, width, height }: Rect) =>
    x >= area.x &&
    y >= area.y &&
    x + width <= area.x + area.width &&
    y + height <= area.y + area.height;
  return points.slice(0, named).map(({ x, y, width }) => {
    const candidates = DISTANCES.flatMap((distance) =>
      DIRECTIONS.map((angle) => {
        const across = Math.cos(angle);
        const down = Math.sin(angle);
        const lean = Math.abs(across) < 0.1 ? 0.5 : across > 0 ? 0 : 1;
        return {
          distance,
          x: x + distance * across - lean * width,
          y: y + (distance + LABEL_HEIGHT / 2) * down - LABEL_HEIGHT / 2,
          width,
          height: LABEL_HEIGHT,
        };
      }),
    );
    const free = candidates.filter(
      (rect) => inside(rect) && !taken.some((other) => overlaps(rect, other)),
    );
    const nearest = free.filter(({ distance }) => distance === free[0]!.distance);
    const place = nearest.find((rect) => !lines.some((line) => overlaps(rect, line))) ?? nearest[0];
    if (place) taken.push(place);
    return place;
  });
}

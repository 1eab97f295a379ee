import { expect, test } from "vitest";
import { seededRandom } from "../../lib/random";
import { overlaps, placeLabels } from "./labels";

const area = { x: 0, y: 0, width: 400, height: 560 };

test.each([1, 0.3, 0])(
  "50 labels never overlap or leave the area, with points spread over %d of it",
  (spread) => {
    const random = seededRandom(spread);
    const near = (size) => size * (0.5 + spread * (random() - 0.5));
    const places = placeLabels(
      Array.from({ length: 50 }, () => ({ x: near(400), y: near(560), width: 50 + 60 * random() })),
      area,
    ).filter(Boolean);
    expect(places.length).toBeGreaterThanOrEqual(spread === 1 ? 50 : 20);
    expect(places.filter((a, at) => places.slice(at + 1).some((b) => overlaps(a, b)))).toEqual([]);
    expect(
      places.filter(
        ({ x, y, width, height }) => x < 0 || y < 0 || x + width > 400 || y + height > 560,
      ),
    ).toEqual([]);
  },
);

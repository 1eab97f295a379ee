import { expect, test } from "vitest";
import { rivalsBeaten } from "./rivals-beaten";

const placed = (publisher, rank, of, own = false) => ({ publisher, rank, of, own });

test("a publisher with two boards has one say", () => {
  const placings = [placed("A", 1, 11), placed("A", 11, 11), placed("B", 2, 11)];
  expect(rivalsBeaten(placings)).toEqual({ rivalsBeaten: (0.5 + 0.9) / 2, publishers: 2 });
});

test("neither its maker's board nor one without rivals makes a second publisher", () => {
  const placings = [placed("A", 1, 5), placed("B", 1, 5, true), placed("C", 1, 1)];
  expect(rivalsBeaten(placings)).toEqual({ rivalsBeaten: null, publishers: 1 });
});

// What the readers share for turning a service's places and scores into a record's citations.
import { childOf, entriesOf } from "../../../json/path";
import { isObject, type Json, type JsonObject } from "../../../json/value";
import { readNumber } from "../../parsing/places";
import { childPath } from "../answer/paths";

type Loose = Json | undefined;

export interface CitedPlace {
  page?: Loose;
  bbox?: Loose;
}

/** `[x, y, width, height]` in fractions of a page. Without the page's size there is no box. */
export function boxOver(box: Loose[], page: JsonObject): Json {
  const sizes = [page.width, page.height].map(readNumber);
  const parts = box.map(readNumber);
  if (sizes.some((size) => !size) || parts.includes(null)) return null;
  return parts.map((part, at) => part! / sizes[at % 2]!);
}

/** The size of a page whose coordinates are fractions already. */
export const WHOLE_PAGE = { width: 1, height: 1 };

/** The box around points, each given as `x, y`, `[x, y]` or `{x, y}`. */
export function boxAround(points: Loose[], page: JsonObject): Json {
  const coordinates = points.flatMap((point) => (isObject(point) ? [point.x, point.y] : point));
  const numbers = coordinates.map(readNumber);
  if (numbers.length < 4 || numbers.includes(null)) return null;
  const [xs, ys] = [0, 1].map((axis) =>
    (numbers as number[]).filter((_, at) => at % 2 === axis).sort((a, b) => a - b),
  ) as [number[], number[]];
  return boxOver([xs[0], ys[0], xs.at(-1)! - xs[0]!, ys.at(-1)! - ys[0]!], page);
}

/** The number of a page that a service counts from 0. */
export function fromPageIndex(index: Loose): number | null {
  const number = readNumber(index);
  return number === null ? null : number + 1;
}

/** A score from 1 to 5 as one from 0 to 1. */
export function fromFivePoints(score: Loose): number | undefined {
  const number = readNumber(score);
  return number === null ? undefined : (number - 1) / 4;
}

/** Collects citations in the keys of a record. */
export class Citations {
  readonly list: JsonObject[] = [];

  add(field_path: string, places: CitedPlace[], confidence?: Loose): void {
    for (const { page = null, bbox = null } of places)
      if (page !== null) this.list.push({ field_path, page, bbox });
    if (readNumber(confidence) !== null) this.list.push({ field_path, confidence: confidence! });
  }
}

/**
 * Visits metadata that mirrors an answer. The answer leads, so that a field named `confidence` is
 * not taken for a score.
 */
export function eachMirrored(
  answer: Loose,
  mirror: Loose,
  visit: (path: string, metadata: JsonObject) => void,
  path = "",
): void {
  for (const [segment, value] of entriesOf(answer)) {
    const metadata = childOf(mirror, segment);
    if (metadata === undefined) continue;
    const below = childPath(path, segment);
    if (isObject(metadata)) visit(below, metadata);
    eachMirrored(value, metadata, visit, below);
  }
}

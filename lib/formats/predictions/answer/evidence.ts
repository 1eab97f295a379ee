import { entriesOf, setKey } from "../../../json/path";
import { isObject, own, type Json, type JsonObject } from "../../../json/value";
import type { Citation } from "../../../scoring";
import { limit } from "../../disk/limits";
import { readNumber, tidyPlace } from "../../parsing/places";
import { listAt, stated } from "../loose";
import { countBox, noBoxes } from "./box-conventions";
import type { Found } from "./types";
import { childPath, PathResolver } from "./paths";

function hasOnlyKnownKeys(item: object): boolean {
  for (const key in item)
    if (key !== "field_path" && key !== "page" && key !== "bbox") return false;
  return true;
}

/** Scores by path, as citations without a page. They may also be nested as the answer is. */
function* scoresIn(scores: Json | undefined, path: string, depth: number): Iterable<Json> {
  for (const [segment, confidence] of entriesOf(scores)) {
    const field_path = childPath(path, segment);
    if (stated(confidence) === undefined) continue;
    if (typeof confidence !== "object") yield { field_path, confidence };
    else if (depth > 0) yield* scoresIn(confidence, field_path, depth - 1);
  }
}

/** Scores that need no change are used as they are, since there can be a million of them. */
function areTidy(scores: JsonObject, paths: PathResolver): scores is Record<string, number> {
  const written = Object.keys(scores);
  for (const path of written) {
    const score = scores[path];
    if (typeof score !== "number" || !(score >= 0 && score <= 1)) return false;
    if (paths.resolve(path) !== path) return false;
  }
  return written.length > 0;
}

/** Counts faults of one kind, and keeps the first as the example. */
class Faults {
  private count = 0;
  private first = "";

  add(path: string): void {
    if (!this.count++) this.first = path.slice(0, 200);
  }

  describe(what: string): string[] {
    return this.count
      ? [`${this.count} of its ${what}, such as ${JSON.stringify(this.first)}.`]
      : [];
  }
}

/** The usable citations and confidence of an answer, under its own paths. */
export function readEvidence(
  output: Json,
  found: Found,
  ofLeaves: Json[],
  rename?: (path: string) => string,
) {
  const paths = new PathResolver(output);
  const citations: Citation[] = [];
  const boxes = noBoxes();
  const lostCitations = new Faults();
  const lostScores = new Faults();
  const outOfRange = new Faults();
  let confidence: Record<string, number> | undefined;
  let malformed = stated(found.citations) === undefined || Array.isArray(found.citations) ? 0 : 1;

  /** Beside a wrapped answer, a path may start at the wrapper. */
  function resolve(path: string): string | undefined {
    const direct = paths.resolve(path);
    if (direct !== undefined || !found.place || !path.startsWith(`${found.place}.`)) return direct;
    return paths.resolve(path.slice(found.place.length + 1));
  }

  function addScore(written: string, path: string | undefined, value: Json): void {
    const score = readNumber(value);
    if (score === null || score < 0 || score > 1) return outOfRange.add(written);
    if (path === undefined) return lostScores.add(written);
    confidence ??= {};
    setKey(confidence, path, Math.max(score, own(confidence, path) ?? 0));
  }

  function add(item: Json | undefined, renames: boolean): void {
    if (!isObject(item) || typeof item.field_path !== "string") return void malformed++;
    if (!tidyPlace(item)) malformed++;
    const written = renames && rename ? rename(item.field_path) : item.field_path;
    const path = resolve(written);
    const { page, bbox } = item as unknown as Citation;
    if (item.confidence !== undefined && stated(item.confidence) !== undefined) {
      addScore(written, path, item.confidence);
      if ((page ?? null) === null && !bbox) return;
    }
    if (path === undefined) lostCitations.add(written);
    // Copied only if need be, since there can be a million of them.
    const citation =
      path === item.field_path && hasOnlyKnownKeys(item)
        ? (item as unknown as Citation)
        : { field_path: path ?? written, page, bbox };
    citations.push(citation);
    countBox(boxes, citation);
  }

  const given = listAt(found.citations);
  for (let at = 0; at < given.length; at++) add(given[at], true);
  const isOnlySource = !confidence && !ofLeaves.length && !rename;
  if (isObject(found.confidence) && isOnlySource && areTidy(found.confidence, paths))
    confidence = found.confidence;
  else if (isObject(found.confidence))
    for (const item of scoresIn(found.confidence, "", limit("depth"))) add(item, true);
  for (const item of ofLeaves) add(item, false);

  const problems = [
    ...(malformed
      ? [
          `${malformed} of its citations are malformed. "citations" is a list of {"field_path", "page", "bbox": [x, y, width, height]}.`,
        ]
      : []),
    ...lostCitations.describe("citations name nothing in the answer"),
    ...lostScores.describe("confidence scores name nothing in the answer and are left out"),
    ...outOfRange.describe("confidence scores are not from 0 to 1 and are left out"),
  ];
  return { citations, confidence, boxes, problems };
}

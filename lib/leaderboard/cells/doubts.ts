import type { DisputeKind } from "../../gold/dispute";
import { childOf, formatPath, valueAt, type Segment } from "../../json/path";
import { isObject, type Json } from "../../json/value";
import { type CellSide, type ExplainedCell, explainerOf, isBlank } from "../../scoring";
import { replay } from "./replay";
import type { Mark } from "./schemas";
import { type CellSources, NO_ANSWER, unpackDocument, unpackRun } from "./sources";
import { marksOf } from "./view";

/** A place in the ground truth, with what it holds and what it might hold. */
export interface Doubt {
  kind: DisputeKind;
  segments: Segment[];
  gold: Json;
  value: Json;
  places: Mark[];
}

function doubtOfExpected({ path: segments, value, places }: CellSide): Doubt {
  return { kind: "wrong value", segments, gold: value, value, places: marksOf(places) };
}

/** What the ground truth would have to gain for a hallucinated cell to be right. */
function doubtOfGiven(cell: ExplainedCell, root: Json, output: Json): Doubt {
  const { anchor, predicted } = cell;
  const places = marksOf(predicted!.places);
  const givenAt = (depth: number) =>
    valueAt(output, predicted!.path.slice(0, depth)) ?? predicted!.value;
  let gold: Json | undefined = root;
  let depth = 0;
  for (const segment of anchor) {
    const fits =
      isBlank(gold) || (typeof segment === "number" ? Array.isArray(gold) : isObject(gold));
    if (!fits) break;
    if (segment === -1) {
      const segments = [...anchor.slice(0, depth), Array.isArray(gold) ? gold.length : 0];
      return { kind: "missing record", segments, gold: null, value: givenAt(depth + 1), places };
    }
    gold = childOf(gold, segment);
    depth++;
  }
  return {
    kind: isBlank(gold) ? "gold lacks it" : "wrong value",
    segments: anchor.slice(0, depth),
    gold: gold ?? null,
    value: givenAt(depth),
    places,
  };
}

/**
 * The doubt that a cell raises: with no run, an expected one, and with a run, one that it has
 * hallucinated, found by the run's own path.
 */
export function findDoubt({ sources, path }: { sources: CellSources; path: string }) {
  const document = unpackDocument(sources);
  const run = sources.runs[0] ? unpackRun(sources.runs[0]) : NO_ANSWER;
  let found: Doubt | undefined;
  replay(explainerOf(document, sources.rulebook), run, (cell) => {
    const { gold, predicted } = cell;
    if (found || (gold && sources.runs.length) || formatPath((gold ?? predicted)!.path) !== path)
      return;
    found = gold ? doubtOfExpected(gold) : doubtOfGiven(cell, document.gold, run.answer!.output);
  });
  return found;
}

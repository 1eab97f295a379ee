import type { DisputeKind } from "../../gold/dispute";
import { childOf, formatPath, valueAt, type Segment } from "../../json/path";
import { isObject, type Json } from "../../json/value";
import { explainerOf, isBlank, type ExplainedCell } from "../../scoring";
import { replay } from "./replay";
import { unpackDocument, unpackRun, type CellSources } from "./sources";
import type { Mark } from "./types";
import { marksOf } from "./view";

/** A place in the ground truth, with what it holds and what it might hold. */
export interface Doubt {
  kind: DisputeKind;
  segments: Segment[];
  gold: Json;
  value: Json;
  places: Mark[];
}

/** What the ground truth would have to gain for a hallucinated cell to be right. */
function doubtOf(cell: ExplainedCell, root: Json, output: Json): Doubt {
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

/** The doubt that a run's hallucinated cell raises, found by the run's own path. */
export function findInvented({
  sources,
  path,
}: {
  sources: CellSources;
  path: string;
}): Doubt | undefined {
  const document = unpackDocument(sources);
  const run = unpackRun(sources.runs[0]!);
  let found: ExplainedCell | undefined;
  replay(explainerOf(document, sources.rulebook), run, (cell) => {
    if (!found && !cell.gold && formatPath(cell.predicted!.path) === path) found = cell;
  });
  return found && doubtOf(found, document.gold, run.answer!.output);
}

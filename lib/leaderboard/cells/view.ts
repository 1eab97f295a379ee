import { shortened } from "../../display";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { formatPath } from "../../json/path";
import { own, stringifyJson, type Json } from "../../json/value";
import type { Mistakes } from "../../mistakes/mistakes";
import { reasonFor } from "../../mistakes/reasons";
import { hasBox, type CellSide, type ExplainedCell } from "../../scoring";
import type { StoredTrace } from "../../store/formats";
import { MAX_PLACES, viewGrounding } from "./grounding";
import type { CellRow, Mark, ValueView } from "./schemas";

const MAX_TEXT_LENGTH = 2000;

const textOf = (value: Json) => shortened(stringifyJson(value), MAX_TEXT_LENGTH);

export const marksOf = (places: CellSide["places"]): Mark[] =>
  places.slice(0, MAX_PLACES).map((place) => ({
    page: place.page!,
    bbox: hasBox(place) ? place.bbox : null,
    ...(place.coarse && { coarse: true }),
  }));

function viewValue({ path, value, places }: CellSide): ValueView {
  return { path: formatPath(path), text: textOf(value), places: marksOf(places) };
}

/** A cell's own entry, else that of the nearest thing around it. */
function establishedBy({ provenance = {} }: BenchmarkDocument, { path }: CellSide): string {
  for (let depth = path.length; depth >= 0; depth--) {
    const how = own(provenance, formatPath(path.slice(0, depth)));
    if (how) return how;
  }
  return "imported";
}

/** What explains a run's verdicts. */
export interface Grounds {
  mistakes: Mistakes;
  judged: StoredTrace["judged"];
}

/** One cell of the document, as each submission answered it. */
export function viewRow(
  index: number,
  cells: (ExplainedCell | undefined)[],
  document: BenchmarkDocument,
  grounds: Grounds[],
): CellRow {
  const { gold, predicted, alternates, anchor, unpairedDepth } = cells.find(Boolean)!;
  return {
    index,
    path: formatPath(gold || unpairedDepth ? (gold ?? predicted)!.path : anchor),
    gold: gold
      ? {
          ...viewValue(gold),
          alternates: alternates.map(textOf),
          established: establishedBy(document, gold),
        }
      : null,
    answers: grounds.map(({ mistakes, judged }, run) => {
      const cell = cells[run];
      const mistake = cell && mistakes.of(cell);
      return {
        verdict: cell?.verdict ?? null,
        kind: mistake?.kind ?? null,
        predicted: cell?.predicted ? viewValue(cell.predicted) : null,
        confidence: cell?.predicted?.confidence,
        reason: cell ? reasonFor(cell, mistake, judged) : null,
        grounding: cell ? viewGrounding(cell) : null,
      };
    }),
  };
}

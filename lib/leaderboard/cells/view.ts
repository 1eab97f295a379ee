import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { formatPath } from "../../json/path";
import { canonicalJson, own, stringifyJson, typeOf, type Json } from "../../json/value";
import {
  envelopeOf,
  ground,
  Grounding,
  hasBox,
  iou,
  isPageHit,
  isWordHit,
  type CellSide,
  type ExplainedCell,
} from "../../scoring";
import type { StoredTrace } from "../../store/formats";
import type { Line } from "./table";
import type { AnswerView, CellRow, ValueView } from "./types";

const MAX_TEXT_LENGTH = 2000;
const MAX_PLACES = 100;

function textOf(value: Json, whole = false): string {
  const text = stringifyJson(value);
  return whole || text.length <= MAX_TEXT_LENGTH ? text : `${text.slice(0, MAX_TEXT_LENGTH)}…`;
}

function viewValue({ path, value, places }: CellSide, whole: boolean): ValueView {
  return {
    path: formatPath(path),
    text: textOf(value, whole),
    places: places.slice(0, MAX_PLACES).map((place) => ({
      page: place.page!,
      bbox: hasBox(place) ? place.bbox : null,
      ...(place.coarse && { coarse: true }),
    })),
  };
}

function verdictReason(
  { verdict, gold, predicted, metrics, unpairedDepth }: ExplainedCell,
  { judged }: StoredTrace,
): string | null {
  if (unpairedDepth) return `No ${gold ? "predicted" : "gold"} record was paired with this one.`;
  if (!gold || !predicted) return null;
  const [goldPath, predictedPath] = judged.length
    ? [gold.path, predicted.path].map(formatPath)
    : [];
  const judgement = judged.find(
    (each) => each.goldPath === goldPath && each.predictedPath === predictedPath,
  );
  if (judgement)
    return `A model judged these ${judgement.accepted ? "the same" : "different"}: ${judgement.reason}`;
  const metric = metrics.map(({ name }) => name).join(" and ");
  const isRecord = typeof gold.value === "string" && typeOf(predicted.value) === "object" && metric;
  if (verdict === "correct") {
    if (canonicalJson(gold.value) === canonicalJson(predicted.value)) return null;
    if (isRecord) return "The record's required values occur in the gold text.";
    return metric ? `Passes ${metric}.` : "Matches once normalised, or is an accepted alternate.";
  }
  if (metric) return `Does not pass ${metric}.`;
  const expected = typeOf(gold.value);
  const given = typeOf(predicted.value);
  return expected === given || expected === "null" || given === "null"
    ? null
    : `The type is ${given}, where the gold's is ${expected}.`;
}

function viewGrounding({ verdict, gold, predicted }: ExplainedCell): AnswerView["grounding"] {
  if (!gold?.places.length) return null;
  const citations = predicted?.places ?? [];
  const goldBoxes = gold.places.filter(hasBox);
  const citedBoxes = citations.slice(0, MAX_PLACES).filter(hasBox);
  const overlaps = goldBoxes.flatMap(({ page, bbox, coarse }) => {
    const boxes = citedBoxes.filter((each) => each.page === page).map((each) => each.bbox);
    return [...boxes, ...(coarse && boxes.length ? [envelopeOf(boxes)] : [])].map((box) =>
      iou(box, bbox),
    );
  });
  const best = overlaps.length ? Math.max(...overlaps) : null;
  const grounding = citations.length ? ground(gold.places, citations) : Grounding.WrongPage;
  const correct = verdict === "correct";

  const reason = () => {
    if (!citations.length) return "No hit: nothing is cited.";
    if (!correct) return "No hit: a wrong value is never grounded.";
    if (grounding === Grounding.PagesFlooded)
      return "No hit: more than 3 cited pages hold none of the evidence.";
    if (grounding === Grounding.WrongPage) return "No hit: no cited page holds the evidence.";
    if (grounding === Grounding.BoxesFlooded)
      return "Page hit only: more than 20 cited boxes touch none of the evidence.";
    if (grounding === Grounding.Word)
      return "Word hit: the cited box reaches IoU 0.5 on the right page.";
    if (!goldBoxes.length) return "Page hit. The gold gives no box.";
    if (best === null) return "Page hit only: no box is cited on that page.";
    return best < 0.5
      ? "Page hit only: the IoU is below 0.5."
      : "Page hit only: not every line of the value is half covered.";
  };
  return {
    word: goldBoxes.length ? correct && isWordHit(grounding) : null,
    page: correct && isPageHit(grounding),
    iou: best,
    reason: reason(),
  };
}

/** A cell's own entry, else that of the nearest thing around it. */
function establishedBy({ provenance = {} }: BenchmarkDocument, { path }: CellSide): string {
  for (let depth = path.length; depth >= 0; depth--) {
    const how = own(provenance, formatPath(path.slice(0, depth)));
    if (how) return how;
  }
  return "imported";
}

export function viewRow(
  index: number,
  { first, cells }: Line,
  document: BenchmarkDocument,
  traces: StoredTrace[],
  whole: boolean,
): CellRow {
  const { gold, predicted, alternates, anchor } = first;
  return {
    index,
    path: formatPath(gold || first.unpairedDepth ? (gold ?? predicted)!.path : anchor),
    gold: gold
      ? {
          ...viewValue(gold, whole),
          segments: gold.path,
          alternates: alternates.map((each) => textOf(each)),
          established: establishedBy(document, gold),
        }
      : null,
    answers: traces.map((trace, run) => {
      const cell = cells[run];
      return {
        verdict: cell?.verdict ?? null,
        predicted: cell?.predicted ? viewValue(cell.predicted, whole) : null,
        reason: cell ? verdictReason(cell, trace) : null,
        grounding: cell ? viewGrounding(cell) : null,
      };
    }),
  };
}

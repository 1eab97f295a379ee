import { hitsOf } from "../../evaluate/cell-rows";
import { envelopeOf, Grounding, hasBox, iou, type ExplainedCell } from "../../scoring";
import type { AnswerView } from "./schemas";

export const MAX_PLACES = 100;

export function viewGrounding(cell: ExplainedCell): AnswerView["grounding"] {
  const { verdict, gold, predicted } = cell;
  const hits = hitsOf(cell);
  if (!gold || !hits) return null;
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
  const { word, page, grounding } = hits;
  const correct = verdict === "correct";

  const reason = () => {
    if (!citations.length) return "The answer cites no source.";
    if (!correct) return "A wrong value earns nothing for its citation.";
    if (grounding === Grounding.PagesFlooded)
      return "The citation earns nothing, because more than 3 of its pages hold none of the evidence.";
    if (grounding === Grounding.WrongPage) return "It cites the wrong page.";
    if (grounding === Grounding.BoxesFlooded)
      return "It cites the right page, but more than 20 of its boxes touch none of the evidence.";
    if (grounding === Grounding.Word) return "It cites the right words.";
    if (!goldBoxes.length) return "It cites the right page. The ground truth gives no box.";
    if (best === null) return "It cites the right page, but no box on it.";
    return best < 0.5
      ? "It cites the right page, but its box overlaps the expected one by less than half."
      : "It cites the right page, but does not cover half of every line of the value.";
  };
  return {
    word,
    page,
    iou: best,
    reason: reason(),
  };
}

import { formatPath } from "../json/path";
import { stringifyJson } from "../json/value";
import type { ExpectedValues } from "../mistakes/expected-values";
import { Mistakes, type EachCell } from "../mistakes/mistakes";
import {
  ground,
  Grounding,
  hasBox,
  isPageHit,
  isWordHit,
  type Answer,
  type ExplainedCell,
} from "../scoring";

export const CELL_COLUMNS = [
  "document",
  "verdict",
  "gold_path",
  "gold",
  "predicted_path",
  "predicted",
  "page_hit",
  "word_hit",
  "kind",
  "confidence",
];

const ROWS_A_PIECE = 5000;

/** What a cell's citations earn. Nothing can be said where the ground truth has no evidence. */
export function hitsOf({ verdict, gold, predicted }: ExplainedCell) {
  if (!gold?.places.length) return undefined;
  const counts = verdict === "correct" && predicted!.places.length > 0;
  const grounding = counts ? ground(gold.places, predicted!.places) : Grounding.WrongPage;
  return {
    grounding,
    word: gold.places.some(hasBox) ? isWordHit(grounding) : null,
    page: isPageHit(grounding),
  };
}

function rowOf(document: string, cell: ExplainedCell, mistakes: Mistakes) {
  const { verdict, gold, predicted } = cell;
  const hits = hitsOf(cell);
  return [
    document,
    verdict,
    gold && formatPath(gold.path),
    gold && stringifyJson(gold.value),
    predicted && formatPath(predicted.path),
    predicted && stringifyJson(predicted.value),
    hits?.page,
    hits?.word,
    mistakes.of(cell)?.kind,
    predicted?.confidence,
  ];
}

export type CellLine = ReturnType<typeof rowOf>;

/** Hands over one answer's cells as rows under `CELL_COLUMNS`, some thousands at a time. */
export function cellRows(
  document: { id: string; expected: ExpectedValues },
  answer: Answer | undefined,
  eachCell: EachCell,
  onRows: (rows: CellLine[]) => void,
): void {
  const mistakes = new Mistakes(document.expected, answer, eachCell);
  const rows: CellLine[] = [];
  eachCell((cell) => {
    rows.push(rowOf(document.id, cell, mistakes));
    if (rows.length === ROWS_A_PIECE) onRows(rows.splice(0));
  });
  if (rows.length) onRows(rows);
}

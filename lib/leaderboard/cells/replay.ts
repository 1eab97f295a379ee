import { UserError } from "../../errors";
import { CELL_LAYOUT, type ExplainedCell, type Explainer } from "../../scoring";
import type { StoredRun } from "./sources";

const unfit = () =>
  new UserError(
    "conflict",
    "Another scorer divided this document into cells in another way, so they cannot be shown for this version. Its figures stand, and the current version shows every cell.",
  );

/**
 * Hands over a stored scoring's cells with the verdicts that it gave them. A trace that does not
 * fit them is never guessed at.
 */
export function replay(
  explain: Explainer,
  { answer, trace }: StoredRun,
  onCell: (cell: ExplainedCell) => void,
): void {
  if (trace.layout > CELL_LAYOUT) throw unfit();
  let compared = 0;
  explain(answer, trace, (cell) => {
    if (cell.gold && cell.predicted) compared++;
    onCell(cell);
  });
  if (compared !== trace.correct.length) throw unfit();
}

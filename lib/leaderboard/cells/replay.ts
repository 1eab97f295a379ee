import { UserError } from "../../errors";
import {
  CELL_LAYOUT,
  explainDocument,
  type Answer,
  type ExplainedCell,
  type GoldDocument,
  type RulebookName,
} from "../../scoring";
import type { StoredTrace } from "../../store/formats";

/**
 * A stored scoring's cells with the verdicts that it gave them. A trace that does not fit them is
 * never guessed at.
 */
export function replay(
  document: GoldDocument,
  answer: Answer | undefined,
  rulebook: RulebookName,
  trace: StoredTrace,
): ExplainedCell[] {
  if (trace.layout === CELL_LAYOUT) {
    const cells = explainDocument(document, answer, rulebook, trace);
    const compared = cells.filter(({ gold, predicted }) => gold && predicted);
    if (compared.length === trace.correct.length) return cells;
  }
  throw new UserError(
    "conflict",
    "An earlier scorer divided this document into cells in another way, so they cannot be shown for this version. Its figures stand, and the current version shows every cell.",
  );
}

import { csvLines, toCsv } from "../formats/exports/tables";
import { ExpectedValues } from "../mistakes/expected-values";
import { explainerOf, type RulebookName } from "../scoring";
import { CELL_COLUMNS, cellRows } from "./cell-rows";
import type { ScoreOptions } from "./score-files";
import { writingWhole } from "./write-whole";

/** Writes every cell that `score` goes through as CSV. */
export function writingCells<T>(
  path: string,
  rulebook: RulebookName,
  score: (onScored: NonNullable<ScoreOptions["onScored"]>) => Promise<T>,
): Promise<T> {
  return writingWhole(path, async (write) => {
    write(toCsv([CELL_COLUMNS]));
    return score((document, answer, { trace }) => {
      const explain = explainerOf(document, rulebook);
      cellRows(
        { id: document.id, expected: new ExpectedValues(document.gold) },
        answer,
        (onCell) => explain(answer, trace, onCell),
        (rows) => write(csvLines(rows)),
      );
    });
  });
}

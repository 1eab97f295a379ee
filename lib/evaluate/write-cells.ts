import { closeSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { messageOf, UserError } from "../errors";
import { csvLines, toCsv } from "../formats/exports/tables";
import { ExpectedValues } from "../mistakes/expected-values";
import { explainerOf, type RulebookName } from "../scoring";
import { CELL_COLUMNS, cellRows } from "./cell-rows";
import type { ScoreOptions } from "./score-files";

function attempt<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new UserError("bad_input", `${path} cannot be written: ${messageOf(error)}`);
  }
}

/** Writes every cell that `score` goes through as CSV. If that fails, an earlier file is kept. */
export async function writingCells<T>(
  path: string,
  rulebook: RulebookName,
  score: (onScored: NonNullable<ScoreOptions["onScored"]>) => Promise<T>,
): Promise<T> {
  const partial = `${path}.${process.pid}.partial`;
  const file = attempt(path, () => openSync(partial, "w"));
  try {
    writeFileSync(file, toCsv([CELL_COLUMNS]));
    const scored = await score((document, answer, { trace }) => {
      const explain = explainerOf(document, rulebook);
      cellRows(
        { id: document.id, expected: new ExpectedValues(document.gold) },
        answer,
        (onCell) => explain(answer, trace, onCell),
        (rows) => writeFileSync(file, csvLines(rows)),
      );
    }).finally(() => closeSync(file));
    attempt(path, () => renameSync(partial, path));
    return scored;
  } finally {
    rmSync(partial, { force: true });
  }
}

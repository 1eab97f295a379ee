import { cellRows } from "../../evaluate/cell-rows";
import { csvLines } from "../../formats/exports/tables";
import { ExpectedValues } from "../../mistakes/expected-values";
import { explainerOf } from "../../scoring";
import { compress } from "../../store/packing";
import { replay } from "./replay";
import { unpackDocument, unpackRun, type CellSources } from "./sources";

/** One run's cells in some documents, as compressed pieces of CSV with no header. */
export function cellsAsCsv(documents: CellSources[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  for (const sources of documents) {
    const document = unpackDocument(sources);
    const explain = explainerOf(document, sources.rulebook);
    const run = unpackRun(sources.runs[0]!);
    cellRows(
      { id: sources.name, expected: new ExpectedValues(document.gold) },
      run.answer,
      (onCell) => replay(explain, run, onCell),
      (rows) => pieces.push(compress(Buffer.from(csvLines(rows)))),
    );
  }
  return pieces;
}

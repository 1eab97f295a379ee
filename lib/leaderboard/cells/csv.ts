import { csvLines } from "../../formats/exports/tables";
import { formatPath } from "../../json/path";
import { stringifyJson } from "../../json/value";
import { explainerOf, type ExplainedCell } from "../../scoring";
import { compress } from "../../store/packing";
import { hitsOf } from "./grounding";
import { replay } from "./replay";
import { unpackDocument, unpackRun, type CellSources } from "./sources";

export const CSV_COLUMNS = [
  "document",
  "verdict",
  "gold_path",
  "gold",
  "predicted_path",
  "predicted",
  "page_hit",
  "word_hit",
];

const ROWS_A_PIECE = 5000;

function rowOf(document: string, cell: ExplainedCell) {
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
  ];
}

/** One run's cells in some documents, as compressed pieces of CSV with no header. */
export function cellsAsCsv(documents: CellSources[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  let rows: ReturnType<typeof rowOf>[] = [];
  const flush = () => {
    pieces.push(compress(Buffer.from(csvLines(rows))));
    rows = [];
  };
  for (const sources of documents) {
    const explain = explainerOf(unpackDocument(sources), sources.rulebook);
    replay(explain, unpackRun(sources.runs[0]!), (cell) => {
      if (rows.push(rowOf(sources.name, cell)) === ROWS_A_PIECE) flush();
    });
  }
  if (rows.length) flush();
  return pieces;
}

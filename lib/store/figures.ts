import type { DocumentResult, DocumentStatus } from "../scoring";
import { compress, decompress } from "./packing";

// The stored order of a document's figures. Null is NaN. Changing it needs a migration.
const STATUSES: DocumentStatus[] = ["scored", "missing", "failed", "unparseable"];
const WIDTH = 20;

function toNumbers({
  status,
  valid,
  exact,
  valueF1,
  cells,
  word,
  page,
  records,
  fields,
  costUsd,
  latencyMs,
  pages,
}: DocumentResult) {
  const grounding = [word, page].flatMap((level) => [level?.hits, level?.expected, level?.claims]);
  const counts = [
    cells.correct,
    cells.expected,
    cells.predicted,
    ...grounding,
    records.found,
    records.expected,
    fields?.passed,
    fields?.total,
  ];
  return [
    STATUSES.indexOf(status),
    Number(valid),
    Number(exact),
    valueF1,
    ...counts,
    costUsd,
    latencyMs,
    pages,
  ].map((each) => each ?? NaN);
}

export function packFigures(results: DocumentResult[]) {
  return compress(new Uint8Array(Float64Array.from(results.flatMap(toNumbers)).buffer));
}

export function unpackFigures(packed: Uint8Array): Float64Array {
  return new Float64Array(new Uint8Array(decompress(packed)).buffer);
}

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

export function resultAt(figures: Float64Array, position: number): DocumentResult {
  const at = (column: number) => figures[position * WIDTH + column]!;
  return {
    status: STATUSES[at(0)]!,
    valid: at(1) === 1,
    exact: at(2) === 1,
    valueF1: at(3),
    cells: { correct: at(4), expected: at(5), predicted: at(6) },
    word: Number.isNaN(at(7)) ? null : { hits: at(7), expected: at(8), claims: at(9) },
    page: Number.isNaN(at(10)) ? null : { hits: at(10), expected: at(11), claims: at(12) },
    records: { found: at(13), expected: at(14) },
    fields: Number.isNaN(at(15)) ? undefined : { passed: at(15), total: at(16) },
    costUsd: orNull(at(17)),
    latencyMs: orNull(at(18)),
    pages: orNull(at(19)),
  };
}

export function allResults(figures: Float64Array): DocumentResult[] {
  return Array.from({ length: figures.length / WIDTH }, (_, position) =>
    resultAt(figures, position),
  );
}

// A scoring's figures for all its documents, so that a board reads one value for each entry. It is
// a line of JSON that names the version and the columns, and then each column's floats in turn.
// Null is NaN, and so is every value of a column that an earlier release did not store.
import { DOCUMENT_STATUSES, type DocumentResult } from "../scoring";
import { compress, decompress, floatBytes, readFloats } from "./packing";

const VERSION = 2;

const COLUMNS = {
  status: ({ status }) => DOCUMENT_STATUSES.indexOf(status),
  valid: ({ valid }) => Number(valid),
  exact: ({ exact }) => Number(exact),
  valueF1: ({ valueF1 }) => valueF1,
  correct: ({ cells }) => cells.correct,
  expected: ({ cells }) => cells.expected,
  predicted: ({ cells }) => cells.predicted,
  wordHits: ({ word }) => word?.hits,
  wordExpected: ({ word }) => word?.expected,
  wordClaims: ({ word }) => word?.claims,
  pageHits: ({ page }) => page?.hits,
  pageExpected: ({ page }) => page?.expected,
  pageClaims: ({ page }) => page?.claims,
  recordsFound: ({ records }) => records.found,
  recordsExpected: ({ records }) => records.expected,
  perfectRecords: ({ perfectRecords }) => perfectRecords,
  fieldsPassed: ({ fields }) => fields?.passed,
  fieldsTotal: ({ fields }) => fields?.total,
  criticalCorrect: ({ critical }) => critical?.correct,
  criticalExpected: ({ critical }) => critical?.expected,
  criticalPredicted: ({ critical }) => critical?.predicted,
  returned: ({ returned }) => returned?.cells,
  returnedCorrect: ({ returned }) => returned?.correct,
  returnedScored: ({ returned }) => returned?.scored,
  blanks: ({ returned }) => returned?.blanks,
  omitted: ({ returned }) => returned?.omitted,
  costUsd: ({ costUsd }) => costUsd,
  costEstimated: ({ costEstimated }) => costEstimated && 1,
  latencyMs: ({ latencyMs }) => latencyMs,
  pages: ({ pages }) => pages,
} satisfies Record<string, (result: DocumentResult) => number | null | undefined>;

type Column = keyof typeof COLUMNS;
const NAMES = Object.keys(COLUMNS) as Column[];

/** Each column holds the documents in the order of their positions. */
export type Figures = Record<Column, Float64Array>;

const withColumns = (columnOf: (name: Column) => Float64Array) =>
  Object.fromEntries(NAMES.map((name) => [name, columnOf(name)])) as Figures;

export const figuresOf = (results: DocumentResult[]) =>
  withColumns((name) => Float64Array.from(results, (result) => COLUMNS[name](result) ?? NaN));

export const sizeOf = (figures: Figures) => NAMES.length * figures.status.byteLength;

interface Header {
  version: number;
  documents: number;
  columns: string[];
}

export function packFigures(figures: Figures) {
  const header: Header = { version: VERSION, documents: figures.status.length, columns: NAMES };
  const columns = NAMES.map((name) => figures[name]);
  return compress(floatBytes(header, columns));
}

export function unpackFigures(packed: Uint8Array): Figures {
  const { header, floats } = readFloats<Header>(decompress(packed));
  const { version, documents, columns } = header;
  if (version > VERSION) throw new Error("Stored figures are from a newer release.");
  return withColumns((name) => {
    const at = columns.indexOf(name);
    return at < 0
      ? new Float64Array(documents).fill(NaN)
      : floats.subarray(at * documents, (at + 1) * documents);
  });
}

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

const groundingOf = (hits: number, expected: number, claims: number) =>
  Number.isNaN(hits) ? null : { hits, expected, claims };

function returnedAt(figures: Figures, at: number): DocumentResult["returned"] {
  if (Number.isNaN(figures.returned[at])) return undefined;
  return {
    cells: figures.returned[at]!,
    correct: figures.returnedCorrect[at]!,
    scored: figures.returnedScored[at]!,
    blanks: figures.blanks[at]!,
    omitted: figures.omitted[at]!,
  };
}

function criticalAt(figures: Figures, at: number): DocumentResult["critical"] {
  if (Number.isNaN(figures.criticalCorrect[at])) return undefined;
  return {
    correct: figures.criticalCorrect[at]!,
    expected: figures.criticalExpected[at]!,
    predicted: figures.criticalPredicted[at]!,
  };
}

export function resultAt(figures: Figures, at: number): DocumentResult {
  const passed = figures.fieldsPassed[at]!;
  return {
    status: DOCUMENT_STATUSES[figures.status[at]!]!,
    valid: figures.valid[at] === 1,
    exact: figures.exact[at] === 1,
    valueF1: figures.valueF1[at]!,
    cells: {
      correct: figures.correct[at]!,
      expected: figures.expected[at]!,
      predicted: figures.predicted[at]!,
    },
    word: groundingOf(figures.wordHits[at]!, figures.wordExpected[at]!, figures.wordClaims[at]!),
    page: groundingOf(figures.pageHits[at]!, figures.pageExpected[at]!, figures.pageClaims[at]!),
    records: { found: figures.recordsFound[at]!, expected: figures.recordsExpected[at]! },
    perfectRecords: orNull(figures.perfectRecords[at]!) ?? undefined,
    fields: Number.isNaN(passed) ? undefined : { passed, total: figures.fieldsTotal[at]! },
    critical: criticalAt(figures, at),
    returned: returnedAt(figures, at),
    costUsd: orNull(figures.costUsd[at]!),
    costEstimated: figures.costEstimated[at] === 1 || undefined,
    latencyMs: orNull(figures.latencyMs[at]!),
    pages: orNull(figures.pages[at]!),
  };
}

export const allResults = (figures: Figures): DocumentResult[] =>
  Array.from(figures.status, (_, position) => resultAt(figures, position));

// What a citation's archive holds of one run.
import type { DocumentInfo } from "../benchmarks/versions";
import { csvLines, toCsv } from "../formats/exports/tables";
import { slicesOf } from "../group-by";
import { withStatedCost } from "../leaderboard/scores/runs";
import { DOCUMENT_SCORES, withinTimeLimit } from "../scoring";
import type { FrozenRow } from "../store/cited";
import { db } from "../store/client";
import { resultAt, unpackFigures } from "../store/figures";
import { predictionKeysOf } from "../store/readings";
import { answerLines } from "../submissions/answer-lines";

export interface CitedScoring {
  scoring: NonNullable<FrozenRow["scoring"]>;
  timeLimitSeconds: number | null;
  documents: DocumentInfo[];
}

async function loadScoring({ scoring, timeLimitSeconds }: CitedScoring) {
  const stored = await db().scoring.findUniqueOrThrow({
    where: { id: scoring.id },
    select: { figures: true, reading: { omit: { problems: true } } },
  });
  const { figures } = withStatedCost(unpackFigures(stored.figures!), scoring, stored.reading!);
  return {
    keys: predictionKeysOf(stored.reading!),
    resultOf: ({ position }: DocumentInfo) =>
      withinTimeLimit(resultAt(figures, position!), timeLimitSeconds),
  };
}

export async function* predictionLines(run: CitedScoring): AsyncIterable<Uint8Array> {
  const { keys, resultOf } = await loadScoring(run);
  yield* answerLines(keys, run.documents, resultOf);
}

const ROWS_AT_ONCE = 500;

const HEADER = [
  ...["id", "tags", "status", "exact", ...Object.keys(DOCUMENT_SCORES)],
  ...["correct", "expected", "predicted", "fieldsPassed", "fieldsTotal"],
  ...["pages", "costUsd", "latencyMs", "costEstimated"],
];

export async function* figureLines(run: CitedScoring): AsyncIterable<Uint8Array> {
  const { resultOf } = await loadScoring(run);
  const rowOf = (document: DocumentInfo) => {
    const result = resultOf(document);
    const { status, exact, cells, fields, pages, costUsd, latencyMs } = result;
    return [
      ...[document.name, document.tags.join("; "), status, exact],
      ...Object.values(DOCUMENT_SCORES).map((scoreOf) => scoreOf(result)),
      ...[cells.correct, cells.expected, cells.predicted, fields?.passed, fields?.total],
      ...[pages, costUsd, latencyMs, result.costEstimated],
    ];
  };
  yield Buffer.from(toCsv([HEADER]));
  for (const documents of slicesOf(run.documents, ROWS_AT_ONCE))
    yield Buffer.from(csvLines(documents.map(rowOf)));
}

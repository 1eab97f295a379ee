import type { Failure, Prediction } from "../formats/predictions/types";
import {
  scoreDocument,
  type DocumentResult,
  type DocumentScore,
  type GoldDocument,
  type RulebookName,
} from "../scoring";

export interface ScoredDocument extends Omit<DocumentResult, "returned">, DocumentScore {
  id: string;
  failure?: Failure;
}

/**
 * The one way from a prediction, or the lack of one, to a document's result. The PDF's page count
 * wins over a stated one.
 */
export function scorePrediction(
  document: GoldDocument & { id: string },
  prediction: Prediction | undefined,
  rulebook: RulebookName,
  pdfPages: number | null,
): ScoredDocument {
  return {
    id: document.id,
    status: prediction ? (prediction.failure?.status ?? "scored") : "missing",
    ...scoreDocument(document, prediction?.answer, rulebook),
    costUsd: prediction?.costUsd ?? null,
    costEstimated: prediction?.costEstimated,
    latencyMs: prediction?.latencyMs ?? null,
    pages: pdfPages ?? prediction?.pages ?? null,
    failure: prediction?.failure,
  };
}

/** A document as `score --json` and the API give it. */
export function reportDocument(result: DocumentResult & { id: string }) {
  const {
    id,
    status,
    valid,
    exact,
    valueF1,
    cells,
    word,
    page,
    records,
    perfectRecords,
    fields,
    critical,
    costUsd,
    costEstimated,
    latencyMs,
  } = result;
  return {
    id,
    status,
    valid,
    exact,
    valueF1,
    cells,
    word,
    page,
    records,
    perfectRecords,
    ...(fields && { fields }),
    ...(critical && { critical }),
    costUsd,
    ...(costEstimated && { costEstimated }),
    latencyMs,
  };
}

import { scorePrediction } from "../../evaluate/score-prediction";
import type { Failure } from "../../formats/predictions/types";
import { applyJudgements, isAccepted, questionsFor } from "../../judge/questions";
import type { JudgedQuestion, Question } from "../../judge/types";
import { CELL_LAYOUT, type RulebookName } from "../../scoring";
import { packScores } from "../../store/cell-scores";
import {
  documentFormat,
  predictionFormat,
  resultFormat,
  traceFormat,
  type StoredTrace,
} from "../../store/formats";
import { toChunks } from "../../store/packing";

export interface StoredPair {
  content: Uint8Array[];
  prediction: Uint8Array[] | undefined;
}

export interface BatchItem extends StoredPair {
  pages: number | null;
  judged?: JudgedQuestion[];
  /** Scores the document as failed, for this reason, without reading its prediction. */
  failure?: Failure;
}

function unpackPair({ content, prediction }: StoredPair) {
  return {
    document: documentFormat.unpack(content),
    prediction: prediction && predictionFormat.unpack(prediction),
  };
}

export function scoreBatch({ rulebook, items }: { rulebook: RulebookName; items: BatchItem[] }) {
  return items.map(({ pages, judged = [], failure, ...pair }) => {
    const { document, prediction } = unpackPair(
      failure ? { ...pair, prediction: undefined } : pair,
    );
    const amended = applyJudgements(document, judged);
    const failed = failure && {
      id: document.id,
      file: "",
      failure,
      costUsd: null,
      latencyMs: null,
      pages: null,
    };
    const result = scorePrediction(amended, failed ?? prediction, rulebook, pages);
    const { trace, scores, ...detail } = result;
    const stored: StoredTrace = {
      ...trace,
      layout: CELL_LAYOUT,
      judged: judged.map(({ question, judgement }) => ({
        goldPath: question.goldPath,
        predictedPath: question.predictedPath,
        accepted: isAccepted({ question, judgement }),
        reason: judgement.reason,
      })),
    };
    // The answer was never compared, so its zero is only a lower bound.
    if (failure) detail.exact = false;
    return {
      detail: resultFormat.pack(detail),
      trace: toChunks(traceFormat.bytes(stored)),
      scores: scores && packScores(scores),
    };
  });
}

export function askQuestions({ judge, ...pair }: StoredPair & { judge: string }): Question[] {
  const { document, prediction } = unpackPair(pair);
  return questionsFor(document, prediction?.answer, judge);
}

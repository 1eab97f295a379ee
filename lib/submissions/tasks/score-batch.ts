import { scorePrediction, type ScoredDocument } from "../../evaluate/score-prediction";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import type { Failure, Prediction } from "../../formats/predictions/types";
import { applyJudgements, isAccepted, questionsFor } from "../../judge/questions";
import type { Judgement, Question } from "../../judge/types";
import type { RulebookName, Trace } from "../../scoring";
import { jsonBytes, packJson, toChunks, unpackJson } from "../../store/packing";

export interface StoredPair {
  content: Uint8Array[];
  prediction: Uint8Array[] | undefined;
}

export interface BatchItem extends StoredPair {
  pages: number | null;
  judged?: { question: Question; judgement: Judgement }[];
  /** Scores the document as failed, for this reason, without reading its prediction. */
  failure?: Failure;
}

/** What is kept of each result. */
export type ResultDetail = Omit<ScoredDocument, "trace">;

/** What is kept beside it, to lay out its cells. */
export interface StoredTrace extends Trace {
  judged: { goldPath: string; predictedPath: string; accepted: boolean; reason: string }[];
}

function unpackPair({ content, prediction }: StoredPair) {
  return {
    document: unpackJson<BenchmarkDocument>(content),
    prediction: prediction && unpackJson<Prediction>(prediction),
  };
}

export function scoreBatch({ rulebook, items }: { rulebook: RulebookName; items: BatchItem[] }) {
  return items.map(({ pages, judged = [], failure, ...pair }) => {
    const { document, prediction } = unpackPair(
      failure ? { ...pair, prediction: undefined } : pair,
    );
    const amended = applyJudgements(
      document,
      judged.map((each) => each.question),
      new Map(judged.map((each) => [each.question.key, each.judgement])),
    );
    const failed = failure && {
      id: document.id,
      file: "",
      failure,
      costUsd: null,
      latencyMs: null,
      pages: null,
    };
    const { trace, ...detail } = scorePrediction(amended, failed ?? prediction, rulebook, pages);
    const stored: StoredTrace = {
      ...trace,
      judged: judged.map(({ question, judgement }) => ({
        goldPath: question.goldPath,
        predictedPath: question.predictedPath,
        accepted: isAccepted(question, judgement),
        reason: judgement.reason,
      })),
    };
    return {
      valueF1: detail.valueF1,
      detail: packJson(detail),
      trace: toChunks(jsonBytes(stored)),
    };
  });
}

export function askQuestions({
  judge,
  items,
}: {
  judge: string;
  items: StoredPair[];
}): Question[][] {
  return items
    .map(unpackPair)
    .map(({ document, prediction }) => questionsFor(document, prediction?.answer, judge));
}

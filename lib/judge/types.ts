/**
 * One pair of texts for a model to compare. It is plain JSON, so it can be stored or sent to
 * another process.
 */
export interface Question {
  /**
   * A hash of all that decides the answer: the judge, the prompt's version, both texts and the
   * instructions.
   */
  key: string;
  gold: string;
  predicted: string;
  /** The field's `additional_instructions`, or "". */
  instructions: string;
  goldPath: string;
  predictedPath: string;
  /** The predicted value, which becomes an alternate of the gold if it passes. */
  value: string | number;
  threshold: number;
}

export interface Judgement {
  /** From 0 to 1. */
  score: number;
  reason: string;
}

export interface JudgedQuestion {
  question: Question;
  judgement: Judgement;
}

export interface JudgementCache {
  /** Those of the keys that it holds. */
  get(keys: string[]): Promise<Map<string, Judgement>>;
  set(key: string, judgement: Judgement): Promise<void>;
}

/** The model could not be reached, or gave no usable answer. That is never a verdict. */
export class JudgeUnavailable extends Error {
  override name = "JudgeUnavailable";

  constructor(
    message: string,
    /** The wait that the provider asked for, if it did. */
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** By name, because each bundle has its own copy of the class. */
export function isJudgeUnavailable(error: unknown): error is JudgeUnavailable {
  return error instanceof Error && error.name === "JudgeUnavailable";
}

import { formatPath, type Segment } from "../../json/path";
import { stringifyJson } from "../../json/value";
import { isBlank } from "../declared/blank";
import { FILLED, type Cell } from "../tree";
import type { CellScores, Mistake, ReturnedCounts } from "../types";

export const MISTAKES_KEPT = 10;
const MAX_TEXT_LENGTH = 120;

function textOf({ value }: Cell): string {
  const text = stringifyJson(value);
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH).toWellFormed()}…` : text;
}

type Kept = Pick<Mistake, "score" | "path" | "goldPath"> & { gold?: Cell; predicted: Cell };

/** Gathers what the confidence figures need while a document is walked. */
export class ScoreCollector {
  private readonly counts = { cells: 0, correct: 0, scored: 0, blanks: 0, omitted: 0 };
  private readonly correct: number[] = [];
  private readonly faulty: number[] = [];
  private readonly surest: Kept[] = [];

  /** The paths are the walk's own, which change as it goes. */
  constructor(
    private readonly goldPath: Segment[],
    private readonly predictedPath: Segment[],
  ) {}

  add(
    correct: boolean,
    gold: Cell | undefined,
    predicted: Cell | undefined,
    paired: boolean,
  ): void {
    const { counts } = this;
    if (!predicted || predicted.score === FILLED) {
      if (!gold) return;
      if (isBlank(gold.value)) counts.blanks += Number(paired);
      else if (!correct) counts.omitted++;
      return;
    }
    counts.cells++;
    if (correct) counts.correct++;
    const { score } = predicted;
    if (score === undefined) return;
    counts.scored++;
    (correct ? this.correct : this.faulty).push(score);
    if (!correct) this.keepIfSurest(score, gold, predicted);
  }

  returned(): ReturnedCounts {
    return { ...this.counts, blanks: this.counts.cells ? this.counts.blanks : 0 };
  }

  scores(): CellScores | undefined {
    if (!this.counts.scored) return undefined;
    return {
      correct: new Float64Array(this.correct),
      faulty: new Float64Array(this.faulty),
      surest: this.surest.map(({ gold, predicted, ...mistake }) => ({
        ...mistake,
        expected: gold ? textOf(gold) : null,
        given: textOf(predicted),
      })),
    };
  }

  private keepIfSurest(score: number, gold: Cell | undefined, predicted: Cell): void {
    const { surest } = this;
    if (score <= (surest[MISTAKES_KEPT - 1]?.score ?? -1)) return;
    const path = formatPath(this.predictedPath);
    const goldPath = gold ? formatPath(this.goldPath) : null;
    const place = surest.findLastIndex((each) => each.score >= score) + 1;
    surest.splice(place, 0, { score, path, goldPath, gold, predicted });
    surest.length = Math.min(surest.length, MISTAKES_KEPT);
  }
}

import { isUserError, UserError } from "../../errors";
import type { Benchmark } from "../../formats/benchmark/types";
import { explainerOf, withinTimeLimit } from "../../scoring";
import type { ScoreOptions, ScoreReport } from "../score-files";
import { collectCells, compareAnswers, type AnswerCells } from "./answer-cells";
import { weighEvidence } from "./evidence";
import { addDocument, emptyTally } from "./tally";
import { verdictOf } from "./verdict";

type Scorer<T> = (onScored: ScoreOptions["onScored"]) => Promise<T>;

async function scoreWithCells<T>({ rulebook, timeLimitSeconds }: Benchmark, score: Scorer<T>) {
  const cells = new Map<string, AnswerCells>();
  const scored = await score((document, answer, result) => {
    const outcome = withinTimeLimit(result, timeLimitSeconds || undefined);
    const explain = explainerOf(document, rulebook);
    cells.set(
      document.id,
      collectCells(outcome, (onCell) => explain(answer, result.trace, onCell)),
    );
  });
  return { scored, cells };
}

function blameBaseline(error: unknown): never {
  if (!isUserError(error)) throw error;
  throw new UserError(error.code, `The baseline cannot be scored. ${error.message}`);
}

/** Scores a baseline and a run in the same way, and gives the run's result with the verdict. */
export async function gateFiles<T extends { report: ScoreReport }>(
  benchmark: Benchmark,
  score: { baseline: Scorer<T>; run: Scorer<T> },
  maxDrop?: number,
) {
  const baseline = await scoreWithCells(benchmark, score.baseline).catch(blameBaseline);
  if (!baseline.scored.report.summary.valueF1)
    throw new UserError(
      "bad_input",
      "The baseline scores zero, so any run would pass. Score it alone to see why.",
    );
  const run = await scoreWithCells(benchmark, score.run);
  const tally = emptyTally();
  for (const { id } of run.scored.report.documents)
    addDocument(tally, compareAnswers(baseline.cells.get(id)!, run.cells.get(id)!));
  return { ...run.scored, gate: verdictOf(weighEvidence(tally), maxDrop) };
}

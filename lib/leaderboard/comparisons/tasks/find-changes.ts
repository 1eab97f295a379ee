import { flipsAmong, type FieldFlips } from "../../../evaluate/cell-flips";
import {
  collectCells,
  compareAnswers,
  type AnswerCells,
  type DocumentChange,
  type Outcome,
} from "../../../evaluate/gate/answer-cells";
import { explainerOf, type RulebookName } from "../../../scoring";
import { documentFormat } from "../../../store/formats";
import { replay } from "../../cells/replay";
import { unpackRun } from "../../cells/sources";

export type StoredAnswer = Parameters<typeof unpackRun>[0] & Outcome;

interface Batch {
  rulebook: RulebookName;
  documents: { content: Uint8Array[]; answers: StoredAnswer[] }[];
}

function mapAnswers<T>({ rulebook, documents }: Batch, use: (answers: AnswerCells[]) => T): T[] {
  return documents.map(({ content, answers }) => {
    const explain = explainerOf(documentFormat.unpack(content), rulebook);
    const cellsOf = (stored: StoredAnswer) =>
      collectCells(stored, (onCell) => replay(explain, unpackRun(stored), onCell));
    return use(answers.map(cellsOf));
  });
}

/** For each document, how the second answer differs from the first. */
export const findChanges = (batch: Batch): DocumentChange[] =>
  mapAnswers(batch, ([before, after]) => compareAnswers(before!, after!));

/** For each document, the cells that only some of the answers have right. */
export const findFlips = (batch: Batch): FieldFlips[][] =>
  mapAnswers(batch, (answers) => flipsAmong(answers.map(({ faults }) => faults)));

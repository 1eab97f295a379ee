// Ties a document's questions and decisions to the stakes that they are drawn by.
import { digestOf } from "../../digest";
import { outcomeOf } from "../../gold/stakes";
import { canonicalJson } from "../../json/value";
import type { Cell } from "../cells";
import { queuesOf, type Reviewing } from "./questions";

/** A key names a place, which another question may take once rows have moved. */
function markOf({ dispute }: Cell): string {
  return digestOf([canonicalJson(dispute.candidates.map(({ value }) => value))]).slice(0, 12);
}

const isAtStake = ({ stake }: Cell) => stake !== undefined;

/** The listed questions that have an answer, or need none since their record was removed. */
function answeredIn(reviewing: Reviewing) {
  const { cells, queues } = queuesOf(reviewing);
  const open = new Set(queues.open);
  const listed = cells.filter(isAtStake);
  return { listed, isAnswered: (cell: Cell) => cell.votes.length > 0 || !open.has(cell) };
}

/** Also gives the mark of each of the `drawn` keys that is still listed. */
export function readAnswers(reading: Reviewing & { drawn: string[] }) {
  const { listed, isAnswered } = answeredIn(reading);
  const drawn = new Set(reading.drawn);
  return {
    answers: listed.filter(isAnswered).map(({ key, stake, dispute, votes }) => ({
      key,
      stake: stake!,
      outcome: votes.length ? outcomeOf(dispute, votes.at(-1)!.edits) : undefined,
    })),
    marks: new Map(
      listed.flatMap((cell) => (drawn.has(cell.key) ? [[cell.key, markOf(cell)]] : [])),
    ),
  };
}

/** One of a stake's open questions. Undefined if there were too many to list it. */
export function pickQuestion(picking: Reviewing & { stake: number; index: number }) {
  const { listed, isAnswered } = answeredIn(picking);
  const open = listed.filter((each) => each.stake === picking.stake && !isAnswered(each));
  const cell = open[picking.index];
  return cell && { key: cell.key, mark: markOf(cell) };
}

// How far the checking of an account's own benchmark has come, as it is stored.
import type { Draw } from "./draws";
import type { Answered } from "./outlook";

export interface AskedDraw extends Draw {
  document: string;
  /** The list that its question was last seen in. */
  listKey: string;
  /** Its question, and a digest of the choices. Both are absent if it was not listed. */
  key?: string;
  mark?: string;
  /** It is not asked again, though an answer to it still counts. */
  isSkipped?: boolean;
}

/** The answers to one list of questions that are in no version yet. */
export interface DocumentAnswers {
  document: string;
  listKey: string;
  /** That of the decisions which they were read from. */
  stamp: string;
  /** `since` is how many draws had been made when it was given. */
  answers: (Answered & { key: string; since: number })[];
}

export interface Check {
  seed: string;
  /** A stamp of the documents and rules that the draws are about. */
  basis: string;
  /** That of a later version which scores alike, as when a field is only renamed. */
  nextBasis?: string;
  draws: AskedDraw[];
  documents: DocumentAnswers[];
}

export const isWaiting = ({ outcome, isSkipped }: AskedDraw) => outcome === undefined && !isSkipped;

/** The draws that hold for some documents and rules. One that waited is drawn again, as it is now named. */
export function drawsFor({ basis, nextBasis, draws }: Check, wanted: string): AskedDraw[] {
  if (wanted === basis) return draws;
  return wanted === nextBasis ? draws.filter((draw) => !isWaiting(draw)) : [];
}

/** The check for a version that scores as the one before it does. */
export const carriedTo = (check: Check, from: string, to: string): Check => ({
  ...check,
  basis: from,
  nextBasis: to,
  draws: drawsFor(check, from),
});

/** Finds the answers to a document's list of questions. Those to an earlier list are left out. */
export function answersIn({ documents }: Check) {
  const byName = new Map(documents.map((each) => [each.document, each]));
  return (name: string, listKey: string | undefined): Answered[] => {
    const known = byName.get(name);
    return known && known.listKey === listKey ? known.answers : [];
  };
}

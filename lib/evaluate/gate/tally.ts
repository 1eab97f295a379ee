import { f1Of } from "../../scoring";
import { noCounts, type DocumentChange, type FieldCounts, type Outcome } from "./answer-cells";
import { addHolding, noHoldings, type Holdings } from "./wipes";

interface FieldTally {
  before: FieldCounts;
  after: FieldCounts;
  fixed: number;
  broken: number;
  /** How far its F1 fell in each document in which it moved. A rise is negative. */
  drops: number[];
  holdings: Holdings;
}

/** All that the tests need of two runs, added up one document at a time. */
export interface Tally {
  documents: { before: Outcome; after: Outcome }[];
  fields: Map<string, FieldTally>;
}

export const emptyTally = (): Tally => ({ documents: [], fields: new Map() });

function addCounts(total: FieldCounts, counts: FieldCounts): void {
  for (const key of Object.keys(total) as (keyof FieldCounts)[]) total[key] += counts[key];
}

const emptyField = (): FieldTally => ({
  before: noCounts(),
  after: noCounts(),
  fixed: 0,
  broken: 0,
  drops: [],
  holdings: noHoldings(),
});

export function addDocument(tally: Tally, document: DocumentChange): void {
  tally.documents.push({ before: document.before, after: document.after });
  // A document that fails takes all its fields with it, which says nothing about any one of them.
  const bothAnswered = document.before.status === "scored" && document.after.status === "scored";
  for (const { field, before, after } of document.fields) {
    const total = tally.fields.get(field) ?? emptyField();
    tally.fields.set(field, total);
    addCounts(total.before, before);
    addCounts(total.after, after);
    const drop = f1Of(before) - f1Of(after);
    if (drop) total.drops.push(drop);
    if (bothAnswered) addHolding(total.holdings, before, after);
  }
  for (const { field, fixed, broken } of document.changes) {
    const total = tally.fields.get(field)!;
    // A wrong value is not fixed by giving no answer at all.
    if (document.after.status === "scored") total.fixed += fixed;
    total.broken += broken;
  }
}

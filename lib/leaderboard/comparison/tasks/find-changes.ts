import { changesBetween, type CellVerdict, type FieldChange } from "../../../evaluate/cell-changes";
import { flipsAmong, type FieldFlips } from "../../../evaluate/cell-flips";
import type { BenchmarkDocument } from "../../../formats/benchmark/types";
import { explainerOf, type Explainer, type RulebookName } from "../../../scoring";
import { unpackJson } from "../../../store/packing";
import { replay } from "../../cells/replay";
import { unpackRun } from "../../cells/sources";

type StoredAnswer = Parameters<typeof unpackRun>[0] & { isLate: boolean };

/** An answer that came after the time limit counts as none, so it has omitted every cell. */
function faultsOf(explain: Explainer, stored: StoredAnswer): CellVerdict[] {
  const faults: CellVerdict[] = [];
  replay(explain, unpackRun(stored), ({ verdict, field, anchor, gold }) => {
    if (stored.isLate && gold) faults.push({ verdict: "omitted", field, anchor });
    if (!stored.isLate && verdict !== "correct") faults.push({ verdict, field, anchor });
  });
  return faults;
}

interface Batch {
  rulebook: RulebookName;
  documents: { content: Uint8Array[]; answers: StoredAnswer[] }[];
}

function mapFaults<T>({ rulebook, documents }: Batch, use: (faults: CellVerdict[][]) => T): T[] {
  return documents.map(({ content, answers }) => {
    const explain = explainerOf(unpackJson<BenchmarkDocument>(content), rulebook);
    return use(answers.map((answer) => faultsOf(explain, answer)));
  });
}

/** For each document, what the second answer fixed and broke. */
export const findChanges = (batch: Batch): FieldChange[][] =>
  mapFaults(batch, ([before, after]) => changesBetween(before!, after!));

/** For each document, the cells that only some of the answers have right. */
export const findFlips = (batch: Batch): FieldFlips[][] => mapFaults(batch, flipsAmong);

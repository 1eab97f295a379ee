import { changesBetween, type CellVerdict, type FieldChange } from "../../../evaluate/cell-changes";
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

/** For each document, what the later answer fixed and broke. */
export function findChanges({
  rulebook,
  documents,
}: {
  rulebook: RulebookName;
  documents: { content: Uint8Array[]; before: StoredAnswer; after: StoredAnswer }[];
}): FieldChange[][] {
  return documents.map(({ content, before, after }) => {
    const explain = explainerOf(unpackJson<BenchmarkDocument>(content), rulebook);
    return changesBetween(faultsOf(explain, before), faultsOf(explain, after));
  });
}

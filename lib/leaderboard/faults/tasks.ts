import { faultsNotIn } from "../../evaluate/cell-changes";
import { ExpectedValues } from "../../mistakes/expected-values";
import {
  exampleOf,
  findFaults,
  groupFaults,
  type DocumentFaults,
  type Example,
} from "../../mistakes/faults";
import { summarizeMistakes } from "../../mistakes/habits";
import type { MistakeKind } from "../../mistakes/kinds";
import { reasonFor } from "../../mistakes/reasons";
import { explainerOf, type RulebookName } from "../../scoring";
import { documentFormat } from "../../store/formats";
import { packJson, unpackJson } from "../../store/packing";
import { replay } from "../cells/replay";
import { NO_ANSWER, unpackRun } from "../cells/sources";
import type { StoredAnswer } from "../comparisons/tasks/find-changes";
import { fits, type MistakeFilter } from "./filter";

const MAX_FIELDS = 300;
const MAX_SHOWN_LENGTH = 200;

/** A second answer leaves only those faults of the first that it does not have too. */
interface Source {
  content: Uint8Array[];
  answers: StoredAnswer[];
}

interface Batch {
  rulebook: RulebookName;
  names: string[];
  documents: Source[];
}

function faultsIn({ content, answers }: Source, rulebook: RulebookName) {
  const document = documentFormat.unpack(content);
  const explain = explainerOf(document, rulebook);
  const expected = new ExpectedValues(document.gold);
  const [own, other] = answers.map((stored) => {
    // As a comparison counts them, an answer that came too late has omitted every cell.
    const isVoid = answers.length > 1 && stored.status === "late";
    const run = isVoid ? NO_ANSWER : unpackRun(stored);
    const found = findFaults(expected, run.answer, (onCell) => replay(explain, run, onCell));
    return { ...found, judged: run.trace.judged };
  });
  return other ? { ...own!, faults: faultsNotIn(own!.faults, other.faults) } : own!;
}

/** Each document's `DocumentFaults`, packed, so that the web process can keep them cheaply. */
export function tallyFaults({ rulebook, names, documents }: Batch): Uint8Array[] {
  return documents.map((source, at) => {
    const { faults, counts, fields } = faultsIn(source, rulebook);
    return packJson({
      id: names[at]!,
      counts: source.answers[0]!.status === "late" ? null : counts,
      fields,
      groups: groupFaults(faults).map(({ group }) => group),
    } satisfies DocumentFaults);
  });
}

const unpacked = (tallies: Uint8Array[]) => tallies.map((each) => unpackJson<DocumentFaults>(each));

export function summarizeFaults({
  tallies,
  hasFile,
}: {
  tallies: Uint8Array[];
  hasFile: boolean[];
}) {
  return summarizeMistakes(
    unpacked(tallies).map((each, at) => ({ ...each, lacksFile: !hasFile[at] })),
  );
}

/** How many faults pass a filter in each document, and how many would under another kind or field. */
export function countFaults({ tallies, filter }: { tallies: Uint8Array[]; filter: MistakeFilter }) {
  const kinds = new Map<MistakeKind, number>();
  const fields = new Map<string, number>();
  const anyKind = { field: filter.field };
  const anyField = { ...filter, field: undefined };
  const byDocument = unpacked(tallies).map(({ groups }) => {
    let total = 0;
    for (const group of groups) {
      const { kind, field, cells } = group;
      if (fits(group, anyKind)) kinds.set(kind, (kinds.get(kind) ?? 0) + cells);
      if (fits(group, anyField)) fields.set(field, (fields.get(field) ?? 0) + cells);
      if (fits(group, filter)) total += cells;
    }
    return total;
  });
  const mostFirst = <T>(counts: Map<T, number>) => [...counts].sort((a, b) => b[1] - a[1]);
  return { byDocument, kinds: mostFirst(kinds), fields: mostFirst(fields).slice(0, MAX_FIELDS) };
}

export interface MistakeRow extends Example {
  document: string;
  field: string;
  kind: MistakeKind;
  reason: string;
  confidence: number | null;
}

interface Listing extends Batch {
  filter: MistakeFilter;
  /** For each document, the stretch of its matching faults to give. */
  ranges: [from: number, to: number][];
}

export function listFaults({ rulebook, names, documents, filter, ranges }: Listing): MistakeRow[] {
  return documents.flatMap((source, at) => {
    const { faults, judged } = faultsIn(source, rulebook);
    const matching = groupFaults(faults)
      .flatMap(({ group, faults }) => (fits(group, filter) ? faults : []))
      .sort((a, b) => a.index - b.index);
    return matching.slice(...ranges[at]!).map((fault) => ({
      ...exampleOf(fault, MAX_SHOWN_LENGTH),
      document: names[at]!,
      field: fault.cell.field,
      kind: fault.kind,
      reason: reasonFor(fault.cell, fault, judged, { isBrief: true }) ?? "",
      confidence: fault.cell.predicted?.confidence ?? null,
    }));
  });
}

import { groupBy } from "../group-by";
import { formatPath } from "../json/path";
import { f1Of, type Answer, type Counts, type ExplainedCell } from "../scoring";
import { shown } from "./describe-values";
import type { ExpectedValues } from "./expected-values";
import { MISTAKES, type MistakeKind, type Mistake, type Remedy } from "./kinds";
import { Mistakes, type EachCell } from "./mistakes";

/** Nearly every value may be wrong in a way of its own, and only a field's commonest make a habit. */
const WAYS_A_FIELD = 10;

export interface Fault extends Mistake {
  cell: ExplainedCell;
  /** The cell's place among the answer's cells. */
  index: number;
}

export interface Example {
  cell: number;
  path: string;
  /** Both are cut short, and null where that side has no such cell. */
  expected: string | null;
  given: string | null;
}

/** A document's faults of one kind in one field, made in one way or, without `way`, in rare ones. */
export interface FaultGroup {
  kind: MistakeKind;
  field: string;
  way?: string;
  cells: number;
  example: Example;
  remedy?: Remedy;
}

/** All that is kept of a document to count kinds and find habits. */
export interface DocumentFaults {
  id: string;
  /** Null if it scores zero whatever its cells say, as when it is late. */
  counts: Counts["cells"] | null;
  /** It has no page to check an example against. */
  lacksFile?: boolean;
  /** How many cells each field has, right or not. */
  fields: [string, number][];
  groups: FaultGroup[];
}

/** An answer's faulty cells with their kinds, and how many cells it has in all. */
export function findFaults(
  expected: ExpectedValues,
  answer: Answer | undefined,
  eachCell: EachCell,
) {
  const faulty: Pick<Fault, "cell" | "index">[] = [];
  const fields = new Map<string, number>();
  const counts = { correct: 0, expected: 0, predicted: 0 };
  let index = 0;
  const mistakes = new Mistakes(expected, answer, (note) =>
    eachCell((cell) => {
      note(cell);
      fields.set(cell.field, (fields.get(cell.field) ?? 0) + 1);
      if (cell.gold) counts.expected++;
      if (cell.predicted) counts.predicted++;
      if (cell.verdict === "correct") counts.correct++;
      else faulty.push({ cell, index });
      index++;
    }),
  );
  const faults = faulty.map(({ cell, index }): Fault => ({ ...mistakes.of(cell)!, cell, index }));
  return { faults, counts, fields: [...fields] };
}

export function exampleOf({ cell: { gold, predicted }, index }: Fault, length?: number): Example {
  return {
    cell: index,
    path: formatPath((gold ?? predicted)!.path),
    expected: gold ? shown(gold.value, length) : null,
    given: predicted ? shown(predicted.value, length) : null,
  };
}

export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  return [...groupBy(items, keyOf).values()];
}

/** Each fault is in one group. */
export function groupFaults(faults: Fault[]): { group: FaultGroup; faults: Fault[] }[] {
  return groupsOf(faults, ({ kind, cell }) => `${kind} ${cell.field}`).flatMap((inField) => {
    const ways = groupsOf(inField, ({ way }) => way).sort((a, b) => b.length - a.length);
    const rare = ways.splice(WAYS_A_FIELD).flat();
    return [...ways, ...(rare.length ? [rare] : [])].map((own) => {
      const first = own[0]!;
      const { kind, cell, way, remedy } = first;
      const group = { kind, field: cell.field, cells: own.length, example: exampleOf(first) };
      return { group: own === rare ? group : { ...group, way, remedy }, faults: own };
    });
  });
}

/** What a document's accuracy would gain if so many cells of a kind were right. */
export function gainOf({ counts }: DocumentFaults, kind: MistakeKind, cells: number): number {
  if (!counts) return 0;
  const { verdict } = MISTAKES[kind];
  const added = { wrong: 0, omitted: cells, hallucinated: -cells }[verdict];
  const mended = {
    correct: counts.correct + (verdict === "hallucinated" ? 0 : cells),
    expected: counts.expected,
    predicted: counts.predicted + added,
  };
  return f1Of(mended) - (counts.predicted ? f1Of(counts) : 0);
}

import { f1Of, type Counts } from "../../../scoring";
import { packFieldCounts } from "../../../store/field-counts";
import { fieldCountsFormat, resultFormat } from "../../../store/formats";

export const countFields = ({ results }: { results: Uint8Array[] }) =>
  packFieldCounts(results.map(resultFormat.unpack));

export interface FieldGap {
  field: string;
  expected: number;
  /** Each run's F1 over the field's cells. */
  scores: number[];
  /** The position of the document in which the runs differ most on it. */
  widestAt: number;
}

interface Tally {
  field: string;
  totals: Counts["cells"][];
  /** Each run's correct cells in the document being read. */
  here: number[];
  widest: number;
  widestAt: number;
}

const spread = (values: number[]) => Math.max(...values) - Math.min(...values);

/**
 * The fields in which the runs' counts of correct cells differ most. The runs of one side are
 * repeats, and count by their mean.
 */
export function findFieldGaps({
  runs: packed,
  positions,
  limit,
}: {
  runs: { counts: Uint8Array[]; late: Set<number>; side: number }[];
  positions: number[];
  limit: number;
}): FieldGap[] {
  const runs = packed.map((run) => ({ ...run, ...fieldCountsFormat.unpack(run.counts) }));
  const sizes: number[] = [];
  for (const { side } of runs) sizes[side] = (sizes[side] ?? 0) + 1;
  const perRun = (counts: number[]) => counts.map((count, side) => count / sizes[side]!);
  const tallies = new Map<string, Tally>();
  for (const field of new Set(runs.flatMap(({ fields }) => fields))) {
    const totals = sizes.map(() => ({ correct: 0, expected: 0, predicted: 0 }));
    tallies.set(field, { field, totals, here: sizes.map(() => 0), widest: 0, widestAt: 0 });
  }
  for (const position of positions) {
    const met = new Set<Tally>();
    runs.forEach(({ fields, starts, counts, late, side }) => {
      for (let at = starts[position]!; at < starts[position + 1]!; at += 4) {
        const tally = tallies.get(fields[counts[at]!]!)!;
        const total = tally.totals[side]!;
        total.expected += counts[at + 2]!;
        if (late.has(position)) continue;
        total.correct += counts[at + 1]!;
        total.predicted += counts[at + 3]!;
        tally.here[side]! += counts[at + 1]!;
        met.add(tally);
      }
    });
    for (const tally of met) {
      const gap = spread(perRun(tally.here));
      if (gap > tally.widest) Object.assign(tally, { widest: gap, widestAt: position });
      tally.here.fill(0);
    }
  }
  const gapOf = ({ totals }: Tally) => spread(perRun(totals.map(({ correct }) => correct)));
  return [...tallies.values()]
    .filter(gapOf)
    .sort((a, b) => gapOf(b) - gapOf(a))
    .slice(0, limit)
    .map(({ field, totals, widestAt }) => ({
      field,
      expected: Math.round(Math.max(...perRun(totals.map(({ expected }) => expected)))),
      scores: totals.map(f1Of),
      widestAt,
    }));
}

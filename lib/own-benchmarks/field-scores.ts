import type { Slice } from "../leaderboard/scores/catalog";
import { detailsOf, faultsOf, totalsByField } from "../leaderboard/runs/diagnosis";
import type { Run } from "../leaderboard/scores/runs";
import { f1Of, type FieldTotals } from "../scoring";

const scoreOf = ({ correct, wrong, omitted, hallucinated }: FieldTotals) =>
  f1Of({ correct, expected: correct + wrong + omitted, predicted: correct + wrong + hallucinated });

async function fieldsOfRun(run: Run, slice: Slice) {
  const results = await detailsOf(run, slice);
  const worst = new Map<string, { document: string; faults: number }>();
  for (const { id, diagnosis } of results)
    for (const totals of diagnosis.fields)
      if (faultsOf(totals) > (worst.get(totals.field)?.faults ?? 0))
        worst.set(totals.field, { document: id, faults: faultsOf(totals) });
  return { totals: totalsByField(results), worst };
}

/** Each run's F1 over all the cells of each field, the fields with most mistakes first. */
export async function scoresByField(runs: Run[], slice: Slice) {
  const byRun = await Promise.all(runs.map((run) => fieldsOfRun(run, slice)));
  const fields = new Set(byRun.flatMap(({ totals }) => [...totals.keys()]));
  const rows = [...fields].map((field) => {
    const cells = byRun.map(({ totals, worst }) => {
      const own = totals.get(field);
      return (
        own && { score: scoreOf(own), faults: faultsOf(own), worstIn: worst.get(field)?.document }
      );
    });
    return { field, cells, faults: cells.reduce((sum, cell) => sum + (cell?.faults ?? 0), 0) };
  });
  return rows.sort((a, b) => b.faults - a.faults);
}

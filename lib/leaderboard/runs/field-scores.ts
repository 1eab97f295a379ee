import { sum } from "../../stats/sample";
import type { Slice } from "../scores/catalog";
import { detailsOf } from "./diagnosis";
import { cellsOf, faultsOf, totalsByField } from "../../evaluate/field-totals";
import type { Run } from "../scores/runs";
import { f1Of } from "../../scoring";

/** Each run's F1 over all the cells of each field, the fields with most mistakes first. */
export async function scoresByField(runs: Run[], slice: Slice) {
  const byRun = await Promise.all(
    runs.map(async (run) => totalsByField(await detailsOf(run, slice))),
  );
  const fields = new Set(byRun.flatMap((sums) => [...sums.keys()]));
  const rows = [...fields].map((field) => {
    const cells = byRun.map((sums) => {
      const own = sums.get(field);
      if (!own) return undefined;
      const faults = faultsOf(own);
      return { score: f1Of(cellsOf(own)), faults, worstIn: faults ? own.worstIn : undefined };
    });
    return { field, cells, faults: sum(cells.map((cell) => cell?.faults ?? 0)) };
  });
  return rows.sort((a, b) => b.faults - a.faults);
}

import { countEach } from "../group-by";
import type { ExplainedCell } from "../scoring";
import { sum } from "../stats/sample";

export type CellVerdict = Pick<ExplainedCell, "verdict" | "field" | "anchor">;

export interface FieldChange {
  field: string;
  /** Faults of the earlier run that the later one does not have. */
  fixed: number;
  /** Faults of the later run that the earlier one did not have. */
  broken: number;
}

const placeOf = ({ field, anchor }: CellVerdict) => JSON.stringify([field, anchor]);

/** How many faults each run has at each place where any has one. */
export function faultsByPlace(runs: CellVerdict[][]) {
  const places = new Map<string, { field: string; faults: number[] }>();
  runs.forEach((cells, run) => {
    for (const { verdict, field, anchor } of cells) {
      if (verdict === "correct") continue;
      const key = placeOf({ verdict, field, anchor });
      if (!places.has(key)) places.set(key, { field, faults: runs.map(() => 0) });
      places.get(key)!.faults[run]!++;
    }
  });
  return places.values();
}

/**
 * What was fixed and broken in one document, by field. A fault is known by its place in the ground
 * truth, so rows may come in any order, and a wrong value that is now omitted is neither. Cells of
 * invented rows have no place of their own, and count by how many more or fewer there are.
 */
export function changesBetween(before: CellVerdict[], after: CellVerdict[]): FieldChange[] {
  const fields = new Map<string, FieldChange>();
  for (const { field, faults } of faultsByPlace([before, after])) {
    const added = faults[1]! - faults[0]!;
    if (!added) continue;
    const change = fields.get(field) ?? { field, fixed: 0, broken: 0 };
    change[added > 0 ? "broken" : "fixed"] += Math.abs(added);
    fields.set(field, change);
  }
  return [...fields.values()];
}

/** The faults that `changesBetween` counts as broken, going from `others` to `own`. */
export function faultsNotIn<T extends { cell: CellVerdict }>(own: T[], others: T[]): T[] {
  const excused = countEach(others.map(({ cell }) => placeOf(cell)));
  return own.filter(({ cell }) => {
    const left = excused.get(placeOf(cell));
    if (left) excused.set(placeOf(cell), left - 1);
    return !left;
  });
}

export interface FieldMove extends FieldChange {
  /** The document in which most of its cells were fixed, and that in which most were broken. */
  fixedIn: string | null;
  brokenIn: string | null;
}

/** Adds up the changes of many documents. */
export class ChangeTotals {
  private readonly moves = new Map<string, { move: FieldMove; most: FieldChange }>();

  add(document: string, changes: FieldChange[]): void {
    for (const change of changes) {
      const none = { field: change.field, fixed: 0, broken: 0 };
      const { move, most } = this.moves.get(change.field) ?? {
        move: { ...none, fixedIn: null, brokenIn: null },
        most: none,
      };
      for (const way of ["fixed", "broken"] as const) {
        move[way] += change[way];
        if (change[way] <= most[way]) continue;
        most[way] = change[way];
        move[`${way}In`] = document;
      }
      this.moves.set(change.field, { move, most });
    }
  }

  /** The fields come with the most changed cells first. */
  result(): { fixed: number; broken: number; fields: FieldMove[] } {
    const fields = [...this.moves.values()].map(({ move }) => move);
    return {
      fixed: sum(fields.map(({ fixed }) => fixed)),
      broken: sum(fields.map(({ broken }) => broken)),
      fields: fields.sort((a, b) => b.fixed + b.broken - (a.fixed + a.broken)),
    };
  }
}

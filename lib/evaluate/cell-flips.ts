import { sum } from "../stats/sample";
import { faultsByPlace, type CellVerdict } from "./cell-changes";

export interface FieldFlips {
  field: string;
  cells: number;
}

/**
 * The cells of one document that some runs have right and others do not, by field. Cells of
 * invented rows count by how far their number varies.
 */
export function flipsAmong(runs: CellVerdict[][]): FieldFlips[] {
  const fields = new Map<string, number>();
  for (const { field, faults } of faultsByPlace(runs)) {
    const flips = Math.max(...faults) - Math.min(...faults);
    if (flips) fields.set(field, (fields.get(field) ?? 0) + flips);
  }
  return [...fields].map(([field, cells]) => ({ field, cells }));
}

export interface FlippingField extends FieldFlips {
  /** In how many documents it flips, and the one in which most of its cells do. */
  documents: number;
  mostIn: string;
}

/** Adds up the flips of many documents. */
export class FlipTotals {
  private readonly totals = new Map<string, { total: FlippingField; most: number }>();

  add(document: string, flips: FieldFlips[]): void {
    for (const { field, cells } of flips) {
      const { total, most } = this.totals.get(field) ?? {
        total: { field, cells: 0, documents: 0, mostIn: document },
        most: 0,
      };
      total.cells += cells;
      total.documents++;
      if (cells > most) total.mostIn = document;
      this.totals.set(field, { total, most: Math.max(most, cells) });
    }
  }

  /** The fields come with the most flips first. */
  result(): { cells: number; fields: FlippingField[] } {
    const fields = [...this.totals.values()].map(({ total }) => total);
    return {
      cells: sum(fields.map(({ cells }) => cells)),
      fields: fields.sort((a, b) => b.cells - a.cells),
    };
  }
}

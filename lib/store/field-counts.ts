import { cellsOf } from "../evaluate/field-totals";
import { fieldCountsFormat, type ResultDetail } from "./formats";
import { toChunks } from "./packing";

/** A run's cell counts by document and field, so that a comparison need not read every result. */
export function packFieldCounts(results: ResultDetail[]): Uint8Array[] {
  const places = new Map<string, number>();
  const starts = [0];
  const counts: number[] = [];
  for (const { diagnosis } of results) {
    for (const totals of diagnosis.fields) {
      const { correct, expected, predicted } = cellsOf(totals);
      if (!places.has(totals.field)) places.set(totals.field, places.size);
      counts.push(places.get(totals.field)!, correct, expected, predicted);
    }
    starts.push(counts.length);
  }
  return toChunks(fieldCountsFormat.bytes({ fields: [...places.keys()], starts, counts }));
}

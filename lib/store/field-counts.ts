import { fieldCountsFormat, type ResultDetail } from "./formats";
import { toChunks } from "./packing";

/** A run's cell counts by document and field, so that a comparison need not read every result. */
export function packFieldCounts(results: ResultDetail[]): Uint8Array[] {
  const places = new Map<string, number>();
  const starts = [0];
  const counts: number[] = [];
  for (const { diagnosis } of results) {
    for (const { field, correct, wrong, omitted, hallucinated } of diagnosis.fields) {
      if (!places.has(field)) places.set(field, places.size);
      const paired = correct + wrong;
      counts.push(places.get(field)!, correct, paired + omitted, paired + hallucinated);
    }
    starts.push(counts.length);
  }
  return toChunks(fieldCountsFormat.bytes({ fields: [...places.keys()], starts, counts }));
}

import { Bootstrap } from "../../../stats/bootstrap";
import type { Range } from "../../../stats/sample";

/** The documents that count for a score. With `wholes`, it is one sum over another. */
export interface ScoreSample {
  name: string;
  values: number[];
  wholes?: number[];
}

export function findIntervals({ samples }: { samples: ScoreSample[] }) {
  const found: Record<string, Range | null> = {};
  let drawn: { size: number; bootstrap: Bootstrap } | undefined;
  for (const { name, values, wholes } of samples) {
    // Drawing costs more than averaging, and most scores count the same number of documents.
    const size = values.length;
    if (drawn?.size !== size) drawn = { size, bootstrap: Bootstrap.of(size) };
    const { bootstrap } = drawn;
    found[name] = wholes ? bootstrap.ratioInterval(values, wholes) : bootstrap.interval(values);
  }
  return found;
}

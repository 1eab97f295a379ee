import { digestOf } from "../formats/benchmark/read";
import type { Dispute } from "../gold/dispute";
import type { Surroundings } from "../gold/surroundings";
import { canonicalJson } from "../json/value";

export interface FlagDetail {
  dispute: Dispute;
  surroundings: Surroundings;
  report?: { by: string; note: string };
}

/** Several missing records may belong at one place, and several people may report one cell. */
export function cellKeyOf({ dispute: { segments, kind, agreed }, report }: FlagDetail): string {
  return digestOf([
    canonicalJson([segments, kind, kind === "missing record" ? agreed : null, report?.by ?? null]),
  ]);
}

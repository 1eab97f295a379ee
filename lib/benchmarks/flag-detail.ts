import { digestOf } from "../formats/benchmark/read";
import type { Dispute } from "../gold/dispute";
import type { Surroundings } from "../gold/surroundings";
import { canonicalJson } from "../json/value";

export interface FlagDetail {
  dispute: Dispute;
  surroundings: Surroundings;
  report?: { by: string; note: string };
  /** The document's content from which the gold and the surroundings were read. */
  contentKey?: string;
}

/** Several missing records may belong at one place, and one cell may be reported many times. */
export function cellKeyOf({
  dispute: { segments, kind, agreed },
  report,
}: Pick<FlagDetail, "dispute" | "report">): string {
  const record = kind === "missing record" ? agreed : null;
  const reported = report ? [report.by, report.note] : null;
  return digestOf([canonicalJson([segments, kind, record, reported])]);
}

import { groupBy } from "../group-by";
import { fieldOfPath, formatPath } from "../json/path";
import { canonicalJson, type Json } from "../json/value";
import type { Dispute } from "./dispute";
import { leavesOf } from "./leaves";

/** A record that a person has said is not in the document. */
export interface RuledOut {
  /** Such as `lines[]`. */
  field: string;
  record: Json;
}

/** Other systems, or other rules, may propose the same record with a few values otherwise. */
const LEAST_SHARED = 0.75;

/** Past this many comparisons, only equal records are found. */
const MOST_COMPARED = 250_000;

const valuesOf = (record: Json) =>
  new Set(
    [...leavesOf(record)].map(({ segments, value }) => `${formatPath(segments)} ${String(value)}`),
  );

function isAlike(a: Set<string>, b: Set<string>): boolean {
  const shared = [...a].filter((each) => b.has(each)).length;
  return shared >= LEAST_SHARED * Math.max(a.size, b.size);
}

/** The disputes, less one missing record for each that was ruled out. */
export function withoutRuledOut(disputes: Dispute[], ruledOut: RuledOut[]): Dispute[] {
  if (!ruledOut.length) return disputes;
  const keyOf = (field: string, record: Json) => `${field} ${canonicalJson(record)}`;
  const missing = disputes.filter(({ kind }) => kind === "missing record");
  const equal = groupBy(missing, ({ path, agreed }) => keyOf(fieldOfPath(path), agreed));

  const gone = new Set<Dispute>();
  const unmatched: RuledOut[] = [];
  for (const each of ruledOut) {
    const dispute = equal.get(keyOf(each.field, each.record))?.pop();
    if (dispute) gone.add(dispute);
    else unmatched.push(each);
  }

  const proposed = missing.map((dispute) => ({ dispute, values: valuesOf(dispute.agreed) }));
  for (const { field, record } of unmatched.slice(0, MOST_COMPARED / (missing.length + 1))) {
    const sought = valuesOf(record);
    const found = proposed.find(
      ({ dispute, values }) =>
        !gone.has(dispute) && fieldOfPath(dispute.path) === field && isAlike(sought, values),
    );
    if (found) gone.add(found.dispute);
  }
  return disputes.filter((dispute) => !gone.has(dispute));
}

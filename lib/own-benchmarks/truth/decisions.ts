// What people have decided on an own benchmark's flags.
import type { FlagDetail } from "../../benchmarks/flag-detail";
import type { Dispute } from "../../gold/dispute";
import type { GoldEdit } from "../../gold/edits";
import { countLeaves } from "../../gold/leaves";
import { canonicalJson, sameJson, type Json } from "../../json/value";
import { db } from "../../store/client";
import type { Prisma } from "../../store/generated/client";
import { unpackJson } from "../../store/packing";
import type { Outcome } from "./outlook";

export async function decisionsOn(flag: Prisma.FlagWhereInput) {
  const reviews = await db().review.findMany({ where: { flag }, include: { flag: true } });
  return reviews.map(({ flagId, edits, flag: { detail } }) => ({
    flagId,
    dispute: unpackJson<FlagDetail>(detail).dispute,
    edits: unpackJson<[GoldEdit, ...GoldEdit[]]>(edits),
  }));
}

export function outcomeOf({ gold, candidates }: Dispute, edits: GoldEdit[]): Outcome {
  const accepted = edits.map((edit): Json => {
    if ("value" in edit) return edit.value;
    return edit.kind === "confirm" ? gold : null;
  });
  return {
    credited: candidates.flatMap(({ value }, at) =>
      accepted.some((each) => sameJson(each, value)) ? at : [],
    ),
    cells: countLeaves(accepted[0]!),
  };
}

/**
 * By document, the records that were ruled out in any version, so that none is asked about again.
 */
export async function rejectedRecords(benchmarkId: string): Promise<Map<string, string[]>> {
  const decisions = await decisionsOn({
    version: { benchmarkId },
    stake: { path: ["isRecord"], equals: true },
  });
  const rejected = new Map<string, string[]>();
  for (const { dispute, edits } of decisions) {
    if (outcomeOf(dispute, edits).cells) continue;
    const records = rejected.get(dispute.document) ?? [];
    rejected.set(dispute.document, [...records, canonicalJson(dispute.gold ?? dispute.agreed)]);
  }
  return rejected;
}

/** Of the values on which all agreed, how many were drawn and checked, and how many were wrong. */
export async function sampleResult(benchmarkId: string) {
  const decisions = await decisionsOn({ version: { benchmarkId }, source: "sample" });
  const wrong = decisions.filter(({ edits }) => edits[0].kind !== "confirm");
  return { checked: decisions.length, wrong: wrong.length };
}

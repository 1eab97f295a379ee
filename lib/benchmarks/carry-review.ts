import type { GoldEdit } from "../gold/edits";
import { formatPath } from "../json/path";
import { readValue } from "../store/chunks";
import { db, type Transaction } from "../store/client";
import { packJson, unpackJson } from "../store/packing";
import { cellKeyOf, type FlagDetail } from "./flag-detail";
import { runTask } from "./run-task";
import type { PreparedDocument } from "./tasks/prepare-benchmark";
import { documentsOf, type VersionInfo } from "./versions";

/** The review work that follows a benchmark from its newest version to the next. */
export interface Carried {
  /** Documents whose flags and drafts follow as they are. */
  unchanged: string[];
  /** Flags of changed documents, at their new places. */
  moved: { id: string; detail: FlagDetail }[];
  /** Flags whose decisions are in the new version. They stay behind. */
  applied: string[];
}

export async function planCarry(
  version: VersionInfo | null,
  documents: PreparedDocument[],
  applied: string[] = [],
): Promise<Carried> {
  const carried: Carried = { unchanged: [], moved: [], applied };
  if (!version) return carried;
  const fresh = new Map(documents.map((each) => [each.name, each]));
  for (const { name, contentKey, position } of await documentsOf(version)) {
    const next = fresh.get(name);
    if (next?.contentKey === contentKey) carried.unchanged.push(name);
    // A draft's flags name places in the draft, which goes when its document changes.
    if (!next?.hasGold || next.contentKey === contentKey || position === null) continue;
    const rows = await db().flag.findMany({
      where: { versionId: version.id, document: name, id: { notIn: applied } },
    });
    if (!rows.length) continue;
    const flags = rows.map(({ id, detail }) => ({ id, detail: unpackJson<FlagDetail>(detail) }));
    const places = await runTask("compareGold", {
      before: await readValue(contentKey),
      after: await readValue(next.contentKey),
      flags: rows.map(({ detail }) => detail),
    }).then((compared) => compared.places);
    const taken = new Set<string>();
    flags.forEach(({ id, detail }, at) => {
      const segments = places[at];
      if (!segments) return;
      const moved = {
        ...detail,
        dispute: { ...detail.dispute, segments, path: formatPath(segments) },
      };
      if (!taken.has(cellKeyOf(moved))) carried.moved.push({ id, detail: moved });
      taken.add(cellKeyOf(moved));
    });
  }
  return carried;
}

export async function carryReview(
  tx: Transaction,
  from: string,
  versionId: string,
  { unchanged, moved, applied }: Carried,
): Promise<void> {
  await tx.flag.updateMany({
    where: { versionId: from, document: { in: unchanged }, id: { notIn: applied } },
    data: { versionId },
  });
  const drafts = await tx.document.findMany({
    where: { versionId: from, name: { in: unchanged }, draftKey: { not: null } },
    select: { name: true, draftKey: true },
  });
  for (const { name, draftKey } of drafts)
    await tx.document.updateMany({ where: { versionId, name }, data: { draftKey } });

  for (const { id, detail } of moved) {
    await tx.flag.updateMany({
      where: { id },
      data: { versionId, cellKey: cellKeyOf(detail), detail: packJson(detail) },
    });
    for (const { reviewerId, edits } of await tx.review.findMany({ where: { flagId: id } })) {
      // An edit names its flag's place, or a record around it.
      const followed = unpackJson<GoldEdit[]>(edits).map((edit) => ({
        ...edit,
        segments: detail.dispute.segments.slice(0, edit.segments.length),
      }));
      await tx.review.updateMany({
        where: { flagId: id, reviewerId },
        data: { edits: packJson(followed) },
      });
    }
  }
}

import type { FlagDetail } from "../benchmarks/flag-detail";
import type { DocumentInfo, VersionInfo } from "../benchmarks/versions";
import { db } from "../store/client";
import { flagOf } from "./flags";

/**
 * Puts what agreement now finds in a document in place of what it found before. A flag that is
 * found again keeps its id, since someone may have it open, and a reviewed flag stays as it is.
 */
export async function replaceFlags(
  version: VersionInfo,
  { name, contentKey, position }: DocumentInfo,
  found: FlagDetail[],
  draftKey: string | null,
): Promise<void> {
  const source = draftKey ? "draft" : "agreement";
  const fresh = found.map((detail) => flagOf(version, source, { ...detail, contentKey }));
  const where = { versionId: version.id, document: name };
  await db().$transaction(async (tx) => {
    // A decision that is being saved holds its flag, so this waits for it and then sees it.
    await tx.$executeRaw`SELECT FROM "Flag" WHERE "versionId" = ${version.id} AND document = ${name} FOR UPDATE`;
    // Reviews of a draft name places in it, so it must not change under them.
    if (position === null && (await tx.review.count({ where: { flag: where } }))) return;
    const earlier = await tx.flag.findMany({
      where: { ...where, source: { not: "report" }, reviews: { none: {} } },
    });
    const byKey = new Map(fresh.map((flag) => [flag.cellKey, flag]));
    const gone: string[] = [];
    for (const { id, cellKey, detail } of earlier) {
      const again = byKey.get(cellKey);
      if (!again) gone.push(id);
      else if (Buffer.compare(again.detail, detail))
        await tx.flag.update({
          where: { id },
          data: { strength: again.strength, detail: again.detail },
        });
    }
    await tx.flag.deleteMany({ where: { id: { in: gone } } });
    await tx.flag.createMany({ data: fresh, skipDuplicates: true });
    await tx.document.updateMany({ where: { versionId: version.id, name }, data: { draftKey } });
  });
}

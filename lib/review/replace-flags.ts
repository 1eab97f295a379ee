import { isDeepStrictEqual } from "node:util";
import { findDocument, type VersionInfo } from "../benchmarks/versions";
import { db } from "../store/client";
import type { Prisma } from "../store/generated/client";
import type { flagOf } from "./flags";

/**
 * Puts what agreement now finds in a document in place of what it found before. A flag that is
 * found again keeps its id, since someone may have it open, and a reviewed flag stays as it is.
 */
export async function replaceFlags(
  version: VersionInfo,
  name: string,
  fresh: (ReturnType<typeof flagOf> & { stake?: Prisma.InputJsonObject })[],
  draftKey: string | null = null,
): Promise<void> {
  const { position } = await findDocument(version, name);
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
    for (const { id, cellKey, detail, stake } of earlier) {
      const again = byKey.get(cellKey);
      if (!again) gone.push(id);
      else if (
        Buffer.compare(again.detail, detail) ||
        !isDeepStrictEqual(again.stake ?? null, stake)
      )
        await tx.flag.update({
          where: { id },
          data: { ...again, id },
        });
    }
    await tx.flag.deleteMany({ where: { id: { in: gone } } });
    await tx.flag.createMany({ data: fresh, skipDuplicates: true });
    await tx.document.updateMany({ where: { versionId: version.id, name }, data: { draftKey } });
  });
}

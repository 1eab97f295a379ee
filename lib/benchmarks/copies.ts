// Which listed benchmarks are copies of a private one, so that its members can be told.
import { db, type Transaction } from "../store/client";

export const copyKey = (copyId: string) => `source of ${copyId}`;

export async function noteCopy(tx: Transaction, copyId: string, sourceId: string): Promise<void> {
  await tx.setting.create({ data: { key: copyKey(copyId), value: sourceId } });
}

/** Those that anyone can see. */
export function copiesOf(sourceId: string) {
  return db().$queryRaw<{ slug: string; name: string }[]>`
    SELECT slug, name FROM "Benchmark" b JOIN "Setting" s ON s.key = ${copyKey("")} || b.id
    WHERE s.value = ${sourceId} AND visibility = 'public' ORDER BY slug`;
}

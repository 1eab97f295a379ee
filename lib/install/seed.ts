import { hashSecret } from "../accounts/secrets";
import { PUBLIC_BOARDS, type PublicBoard } from "../benchmarks/published/boards";
import { replaceReported, replaceSelfReported } from "../benchmarks/reported";
import { db, newId, type Transaction } from "../store/client";
import { readNote, writeNote } from "../store/notes";

/**
 * A table that came with an earlier release gives way to this one's. One that an admin has loaded
 * stays.
 */
async function seedTable(tx: Transaction, { slug, reported }: PublicBoard, isNew: boolean) {
  const digestKey = `bundled figures ${slug}`;
  const digest = hashSecret(JSON.stringify(reported));
  if (!isNew && (await readNote(digestKey, tx)) === digest) return;
  const benchmark = await tx.benchmark.findUniqueOrThrow({ where: { slug } });
  // Someone's own benchmark may have had the address before it was an official one.
  if (benchmark.ownerId || benchmark.hidden || benchmark.visibility !== "public") return;

  const sourceKey = `bundled table ${slug}`;
  const earlier = (await readNote(sourceKey, tx)) ?? reported.source;
  const loaded = await tx.reportedResult.count({
    where: { benchmarkId: benchmark.id, selfReported: false, source: { not: earlier } },
  });
  if (!loaded) await replaceReported(tx, benchmark.id, reported);
  await replaceSelfReported(tx, benchmark.id, reported.selfReported ?? [], reported.documents);
  await writeNote(sourceKey, reported.source, tx);
  await writeNote(digestKey, digest, tx);
}

/** Makes the boards whose authors' figures come with the site, if they are not there yet. */
export async function seedBoards(): Promise<void> {
  for (const board of PUBLIC_BOARDS) {
    const { slug, name, description, rulebook, rankBy, licence } = board;
    await db().$transaction(async (tx) => {
      const data = { id: newId(), slug, name, description, rulebook, rankBy, licence };
      const { count } = await tx.benchmark.createMany({ data, skipDuplicates: true });
      await seedTable(tx, board, count > 0);
    });
  }
}

import { PUBLIC_BOARDS } from "../benchmarks/published/boards";
import { CONTEXTUAL_RESULTS } from "../benchmarks/published/contextual";
import LLAMAINDEX_PRO from "../benchmarks/published/llamaindex-pro.json";
import LLAMAINDEX from "../benchmarks/published/llamaindex.json";
import { replaceReported, type ReportedTable } from "../benchmarks/reported";
import { db, newId, type Transaction } from "../store/client";

const TABLES: Record<string, ReportedTable> = {
  llamaindex: LLAMAINDEX,
  "llamaindex-pro": LLAMAINDEX_PRO,
  contextual: { source: "table 5 of arXiv 2602.12247", results: CONTEXTUAL_RESULTS },
};

/**
 * A table that came with an earlier release gives way to this one's. One that an admin has loaded
 * stays.
 */
async function seedTable(tx: Transaction, slug: string, isNew: boolean): Promise<void> {
  const table = TABLES[slug]!;
  const key = `bundled table ${slug}`;
  const earlier = await tx.setting.findUnique({ where: { key } });
  if (!isNew && (!earlier || earlier.value === table.source)) return;
  const { id: benchmarkId } = await tx.benchmark.findUniqueOrThrow({ where: { slug } });
  const loaded = await tx.reportedResult.count({
    where: { benchmarkId, source: { not: earlier?.value } },
  });
  if (!loaded) await replaceReported(tx, benchmarkId, table);
  await tx.setting.upsert({
    where: { key },
    create: { key, value: table.source },
    update: { value: table.source },
  });
}

/** Makes the boards whose authors' figures come with the site, if they are not there yet. */
export async function seedBoards(): Promise<void> {
  for (const { slug, name, description, rulebook, rankBy } of PUBLIC_BOARDS.filter(
    (board) => TABLES[board.slug],
  )) {
    await db().$transaction(async (tx) => {
      const data = { id: newId(), slug, name, description, rulebook, rankBy };
      const { count } = await tx.benchmark.createMany({ data, skipDuplicates: true });
      await seedTable(tx, slug, count > 0);
    });
  }
}

import { day } from "../display";
import { readReported } from "../formats/reported/read";
import type {
  OwnRules,
  ReportedDocument,
  ReportedResult,
  ReportedRun,
  ReportedSlices,
  TableFacts,
} from "../formats/reported/types";
import { toStorable } from "../formats/parsing/text";
import { db, type Transaction } from "../store/client";
import { readNote, writeNote } from "../store/notes";
import { dropIfUnused, ensureSystem } from "./systems";
import { touchBoard } from "./versions";

export interface ReportedTable extends TableFacts {
  results: ReportedResult[];
}

/** A row's scores as they are stored. They name their documents, since they may outlive a table. */
export interface ScoresByDocument {
  names: string[];
  runs: ReportedRun[];
}

type Row = ReportedResult & { source: string };

async function replaceRows(
  tx: Transaction,
  benchmarkId: string,
  rows: Row[],
  { selfReported, documents = [] }: { selfReported: boolean; documents?: ReportedDocument[] },
): Promise<void> {
  const { visibility } = await touchBoard(tx, benchmarkId);
  const former = await tx.reportedResult.findMany({
    where: { benchmarkId },
    select: { systemId: true, selfReported: true },
  });
  await tx.reportedResult.deleteMany({ where: { benchmarkId, selfReported } });
  const hasOwnRows = former.some((row) => row.selfReported);
  const names = documents.map(({ name }) => name);
  for (const row of rows) {
    const { system, category, pipeline, reasoning, ranked, tuned, note, outputs, runs } = row;
    const profile = {
      pipeline,
      reasoning,
      kind: category ?? undefined,
      openWeights: category === "OSS" || undefined,
    };
    const found = await ensureSystem(tx, { ownerId: null, name: system, ...profile });
    // A vendor's own row gives way once the table has that system.
    const same = { benchmarkId, OR: [{ system }, { systemId: found.id }] };
    if (selfReported && (await tx.reportedResult.count({ where: same }))) continue;
    if (hasOwnRows) await tx.reportedResult.deleteMany({ where: { ...same, selfReported: true } });
    // A system's profile is public, so a private table adds nothing to one that is there.
    if (visibility === "public") await tx.system.update({ where: { id: found.id }, data: profile });
    await tx.reportedResult.create({
      data: {
        benchmarkId,
        system,
        category,
        ranked,
        tuned,
        note,
        outputs,
        selfReported,
        systemId: found.id,
        source: toStorable(row.source),
        slices: row.slices as object,
        untimed: row.untimed as object | undefined,
        byDocument: runs && ({ names, runs } satisfies ScoresByDocument as object),
      },
    });
  }
  for (const { systemId } of former) await dropIfUnused(tx, systemId);
}

/** Replaces a board's table. The rows that vendors report of themselves stay. */
export async function replaceReported(
  tx: Transaction,
  benchmarkId: string,
  table: ReportedTable,
): Promise<void> {
  const { source, results, published, checked = day(new Date()), rules, notes } = table;
  const former = await factsOf(benchmarkId, tx);
  // A newer table under the board's own rules is still about the board's documents.
  const documents = table.documents ?? (rules || former.rules ? undefined : former.documents);
  const rows = results.map((result) => ({ ...result, source }));
  await replaceRows(tx, benchmarkId, rows, { selfReported: false, documents });
  await tx.publishedTable.deleteMany({ where: { benchmarkId } });
  await tx.publishedTable.create({
    data: {
      benchmarkId,
      published,
      checked,
      notes,
      rules: rules as object | undefined,
      documents: documents as object | undefined,
    },
  });
}

export const replaceSelfReported = (
  tx: Transaction,
  benchmarkId: string,
  rows: Row[],
  documents: ReportedDocument[] | undefined,
) => replaceRows(tx, benchmarkId, rows, { selfReported: true, documents });

/** What is known of a board's table. Of one that an earlier release stored, nothing. */
export async function factsOf(
  benchmarkId: string,
  tx: Transaction = db(),
): Promise<Omit<TableFacts, "source">> {
  const stored = await tx.publishedTable.findUnique({ where: { benchmarkId } });
  return {
    published: stored?.published ?? undefined,
    checked: stored?.checked,
    rules: (stored?.rules ?? undefined) as OwnRules | undefined,
    notes: stored?.notes,
    documents: (stored?.documents ?? undefined) as ReportedDocument[] | undefined,
  };
}

/** A board's table as it is stored. It has no results if there is none. */
export async function reportedTableOf(
  benchmarkId: string,
  tx: Transaction = db(),
): Promise<ReportedTable> {
  const rows = await tx.reportedResult.findMany({
    where: { benchmarkId, selfReported: false },
    include: { profile: true },
    orderBy: { system: "asc" },
  });
  const results = rows.map(({ system, category, ranked, tuned, note, outputs, ...row }) => ({
    system,
    category,
    ranked,
    tuned,
    note,
    outputs,
    pipeline: row.profile.pipeline ?? undefined,
    slices: row.slices as ReportedSlices,
    untimed: (row.untimed ?? undefined) as ReportedSlices | undefined,
    runs: (row.byDocument as ScoresByDocument | null)?.runs,
  }));
  return { source: rows[0]?.source ?? "", ...(await factsOf(benchmarkId, tx)), results };
}

/** Whether a table is about just these documents. Unknown where it does not list its own. */
export function isAbout({ documents }: Pick<TableFacts, "documents">, names: string[]) {
  const known = new Set(names);
  return (
    documents && documents.length === known.size && documents.every(({ name }) => known.has(name))
  );
}

export const earlierTableKey = (benchmarkId: string) => `earlier table ${benchmarkId}`;

/** Keeps the table that is about to be replaced, so that it can be put back. */
export async function keepEarlierTable(tx: Transaction, benchmarkId: string): Promise<void> {
  const table = await reportedTableOf(benchmarkId, tx);
  await writeNote(earlierTableKey(benchmarkId), JSON.stringify(table), tx);
}

export async function earlierTableOf(benchmarkId: string, tx: Transaction = db()) {
  const kept = await readNote(earlierTableKey(benchmarkId), tx);
  return kept ? (JSON.parse(kept) as ReportedTable) : undefined;
}

/** Says of each board whether it has a table that can be put back. */
export async function withEarlierTables<T extends { slug: string }>(boards: T[]) {
  const kept = await db().$queryRaw<{ slug: string }[]>`
    SELECT slug FROM "Benchmark" b JOIN "Setting" s ON s.key = ${earlierTableKey("")} || b.id`;
  return boards.map((board) => ({
    ...board,
    hasEarlierTable: kept.some(({ slug }) => slug === board.slug),
  }));
}

export function readReportedTable(bytes: Uint8Array, name: string, source: string): ReportedTable {
  return { source, results: readReported(bytes, name) };
}

import { notFound } from "../accounts/access";
import { byId } from "../formats/benchmark/read";
import type { RulebookName } from "../scoring";
import { cacheOf } from "../runtime/cache";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Document, Prisma, Version } from "../store/generated/client";

export type VersionInfo = Omit<Version, "changes" | "rules"> & { rulebook: RulebookName };
export type DocumentRow = Omit<Document, "benchmarkId" | "since" | "until" | "erased">;
export type DocumentInfo = Omit<DocumentRow, "findings"> & {
  erased: boolean;
  /** Its place in id order among the documents that have gold; null while it has none. */
  position: number | null;
};

/** The live version, or an earlier one by its number. A board with no data set yet has none. */
export async function findVersion(
  { id }: Pick<Benchmark, "id">,
  number?: number,
): Promise<VersionInfo | null> {
  const where =
    number === undefined
      ? { status: "live" as const }
      : { number, status: { in: ["live" as const, "retired" as const] } };
  const version = await db().version.findFirst({
    where: { benchmarkId: id, ...where },
    omit: { changes: true },
  });
  if (!version && number !== undefined) throw notFound("version");
  return version as VersionInfo | null;
}

/** The `version` that a link needs: none for the live one, so that the link follows the board. */
export const numberInLinks = (version: VersionInfo | null) =>
  version?.status === "retired" ? version.number : undefined;

export async function requireVersion(benchmark: Benchmark, number?: number): Promise<VersionInfo> {
  const version = await findVersion(benchmark, number);
  if (!version) throw notFound("data set");
  return version;
}

export async function newestVersion(
  benchmarkId: string,
  tx: Transaction = db(),
): Promise<VersionInfo | null> {
  return (await tx.version.findFirst({
    where: { benchmarkId },
    orderBy: { number: "desc" },
    omit: { changes: true },
  })) as VersionInfo | null;
}

/** Questions and changes are about the newest version, even while the runs are scored against it. */
export async function versionInReview({ id }: Pick<Benchmark, "id">): Promise<VersionInfo> {
  const version = await newestVersion(id);
  if (!version) throw notFound("data set");
  return version;
}

const cachedDocuments = cacheOf<DocumentInfo[]>("documents", 30);

/** The live version and any that is waiting to take its place, oldest first. */
export const openVersionsOf = (benchmarkId: string, tx: Transaction = db()) =>
  tx.version.findMany({
    where: { benchmarkId, status: { in: ["live", "pending"] } },
    select: { id: true },
    orderBy: { number: "asc" },
  });

/** The rows of a version's documents. */
export const inVersion = ({ benchmarkId, number }: Pick<Version, "benchmarkId" | "number">) =>
  ({
    benchmarkId,
    since: { lte: number },
    OR: [{ until: null }, { until: { gt: number } }],
  }) satisfies Prisma.DocumentWhereInput;

/** In id order, each with its position. */
export function inOrder<T extends { name: string; hasGold: boolean }>(rows: T[]) {
  let scored = 0;
  return rows
    .toSorted((a, b) => byId({ id: a.name }, { id: b.name }))
    .map((row) => ({ ...row, position: row.hasGold ? scored++ : null }));
}

type Numbered = Pick<Version, "id" | "benchmarkId" | "number" | "erasures">;

/** In id order, those without gold included. */
export async function documentsOf(of: Numbered | Pick<Version, "id">): Promise<DocumentInfo[]> {
  const version =
    "erasures" in of
      ? of
      : await db().version.findUniqueOrThrow({ where: { id: of.id }, omit: { changes: true } });
  return cachedDocuments([version.id, version.erasures], async () => {
    const rows = await db().document.findMany({
      where: inVersion(version),
      omit: { findings: true, benchmarkId: true, since: true, until: true },
    });
    return inOrder(rows);
  });
}

/** The documents that are scored. Each stands at its `position`. */
export async function scoredDocumentsOf(version: Pick<Version, "id">): Promise<DocumentInfo[]> {
  return (await documentsOf(version)).filter((document) => document.position !== null);
}

export async function findDocument(version: VersionInfo, name: string): Promise<DocumentInfo> {
  const document = (await documentsOf(version)).find((each) => each.name === name);
  if (!document || document.erased) throw notFound("document");
  return document;
}

/** Until the transaction ends, nobody else changes the benchmark or what is on it. */
export async function lockBoard(tx: Transaction, id: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Benchmark" WHERE id = ${id} FOR NO KEY UPDATE`;
}

/**
 * Marks a board as changed, for every process's cache. It also locks the benchmark until the
 * transaction ends.
 */
export function touchBoard(tx: Transaction, benchmarkId: string): Promise<Benchmark> {
  return tx.benchmark.update({ where: { id: benchmarkId }, data: { revision: { increment: 1 } } });
}

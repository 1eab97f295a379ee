import { z } from "zod";
import { findBenchmark, requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { readReported } from "../formats/reported/read";
import type { ReportedResult } from "../formats/reported/types";
import { toStorable } from "../formats/text";
import { readInput, requiredLine } from "../input";
import { db, type Transaction } from "../store/client";
import { dropIfUnused, ensureSystem } from "./systems";
import { touchBoard } from "./versions";

export interface ReportedTable {
  /** Who published it, and where. */
  source: string;
  results: ReportedResult[];
}

export async function replaceReported(
  tx: Transaction,
  benchmarkId: string,
  { source, results }: ReportedTable,
): Promise<void> {
  const { visibility } = await touchBoard(tx, benchmarkId);
  const former = await tx.reportedResult.findMany({
    where: { benchmarkId },
    select: { systemId: true },
  });
  await tx.reportedResult.deleteMany({ where: { benchmarkId } });
  for (const { system, category, pipeline, reasoning, ranked, slices, untimed } of results) {
    const profile = {
      pipeline,
      reasoning,
      kind: category ?? undefined,
      openWeights: category === "OSS" || undefined,
    };
    const found = await ensureSystem(tx, { ownerId: null, name: system, ...profile });
    // A system's profile is public, so a private table adds nothing to one that is there.
    if (visibility === "public") await tx.system.update({ where: { id: found.id }, data: profile });
    await tx.reportedResult.create({
      data: {
        benchmarkId,
        systemId: found.id,
        source: toStorable(source),
        system,
        category,
        ranked,
        slices: slices as object,
        untimed: untimed as object | undefined,
      },
    });
  }
  for (const { systemId } of former) await dropIfUnused(tx, systemId);
}

/** Replaces a board's reported figures. It needs no data set. */
export async function refreshReported(
  viewer: Viewer,
  slug: string,
  table: ReportedTable,
): Promise<void> {
  requireAdmin(viewer);
  const { id } = await findBenchmark(viewer, slug);
  await db().$transaction(async (tx) => {
    await replaceReported(tx, id, table);
    await audit(viewer, "refresh reported figures", `${slug}, from ${table.source}`, tx);
  });
}

export function readReportedTable(bytes: Uint8Array, name: string, source: string): ReportedTable {
  return { source, results: readReported(bytes, name) };
}

const tableUploadSchema = z.object({
  slug: z.string(),
  source: requiredLine(200),
  file: z.file("is required").min(1, "is empty"),
});

/** Returns how many systems the table has. */
export async function uploadReported(viewer: Viewer, input: unknown): Promise<number> {
  requireAdmin(viewer);
  const { slug, source, file } = readInput(tableUploadSchema, input);
  const table = readReportedTable(new Uint8Array(await file.arrayBuffer()), file.name, source);
  await refreshReported(viewer, slug, table);
  return table.results.length;
}

import type { ReportedResult } from "../formats/reported";
import { toStorable } from "../formats/text";
import type { Transaction } from "../store/client";
import { ensureSystem } from "./systems";

export async function replaceReported(
  tx: Transaction,
  benchmarkId: string,
  source: string,
  results: ReportedResult[],
): Promise<void> {
  await tx.reportedResult.deleteMany({ where: { benchmarkId } });
  for (const { category, slices, ...result } of results) {
    const system = toStorable(result.system);
    const { id: systemId } = await ensureSystem(tx, { ownerId: null, name: system });
    await tx.reportedResult.create({
      data: {
        benchmarkId,
        systemId,
        source,
        system,
        category: category && toStorable(category),
        slices: slices as object,
      },
    });
  }
}

import { runTask } from "../benchmarks/run-task";
import { documentsOf, type VersionInfo } from "../benchmarks/versions";
import { readValue } from "../store/chunks";
import { db } from "../store/client";
import { packJson } from "../store/packing";
import type { ReviewCell } from "./cells";

/**
 * A flag outlives the version in which it was raised. This reads the cells' gold again where their
 * document has changed since, and stores it so that it is read only once.
 */
export async function showCurrentGold(version: VersionInfo, cells: ReviewCell[]): Promise<void> {
  for (const { name, contentKey, position } of await documentsOf(version)) {
    // The flags of a document without gold name places in its draft, and go with it.
    if (position === null) continue;
    const stale = cells
      .filter(({ document }) => document === name)
      .map(({ flags }) => flags[0])
      .filter(({ detail }) => detail.contentKey !== contentKey);
    if (!stale.length) continue;
    const input = {
      content: await readValue(contentKey),
      disputes: stale.map(({ detail }) => detail.dispute),
    };
    const fresh = await runTask("rereadFlags", input, { lane: "pages" });
    for (const [at, flag] of stale.entries()) {
      flag.detail = { ...flag.detail, ...fresh[at], contentKey };
      await db().flag.updateMany({
        where: { id: flag.id, versionId: version.id },
        data: { detail: packJson(flag.detail) },
      });
    }
  }
}

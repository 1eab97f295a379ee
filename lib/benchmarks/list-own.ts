import { requireAccount } from "../accounts/access";
import { SHARED_BY_COLLEAGUES } from "../accounts/policy";
import type { Viewer } from "../accounts/viewer";
import { storageLimit, storedBytes } from "./storage";
import { db } from "../store/client";

/** The own benchmarks that a viewer has made or joined, and the room that theirs take. */
export async function listOwnBenchmarks(viewer: Viewer) {
  const { id, roles } = requireAccount(viewer);
  const benchmarks = await db().benchmark.findMany({
    where: { id: { in: Object.keys(roles) }, ...SHARED_BY_COLLEAGUES },
    select: {
      slug: true,
      name: true,
      createdAt: true,
      ownerId: true,
      owner: { select: { name: true } },
      _count: {
        select: {
          documents: { where: { until: null } },
          submissions: { where: { onBoard: true } },
        },
      },
    },
    orderBy: { createdAt: "desc" },
  });
  return {
    benchmarks: benchmarks.map(({ _count, ownerId, owner, ...benchmark }) => ({
      ...benchmark,
      owner: ownerId === id ? null : owner!.name,
      documents: _count.documents,
      systems: _count.submissions,
    })),
    bytes: await storedBytes(id),
    maxBytes: storageLimit(),
  };
}

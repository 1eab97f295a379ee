import { findBenchmark, notFound, requireAdmin } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import type { ChangeRequest, Kind } from "./types";

const NEEDS = {
  import: "admin",
  listing: "admin",
  table: "admin",
  scoring: "admin",
  documents: "editDocuments",
  removal: "editDocuments",
  sorting: "editDocuments",
  schema: "maintain",
  rules: "maintain",
  values: "amend",
  decisions: "amend",
  comparison: "review",
} as const satisfies Record<Kind, string>;

/**
 * The benchmark that a viewer may change in this way, or null if the change is to make one. It is
 * asked again before a change is applied, since a role can be lost meanwhile.
 */
export async function findChanged(
  viewer: Viewer,
  slug: string,
  request: Pick<ChangeRequest, "kind"> & { drafts?: boolean; name?: string },
): Promise<Benchmark | null> {
  const need = request.drafts ? "maintain" : NEEDS[request.kind];
  if (request.kind === "documents" && request.name !== undefined) return null;
  if (need !== "admin") return findBenchmark(viewer, slug, need);

  requireAdmin(viewer);
  const benchmark = await db().benchmark.findUnique({ where: { slug } });
  if (!benchmark && request.kind === "table") throw notFound("benchmark");
  return request.kind === "listing" ? null : benchmark;
}

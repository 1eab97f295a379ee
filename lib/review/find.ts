import { findBenchmark, notFound } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";

/** An account's own benchmark has its own way of settling ground truth, and no review queue. */
export async function findReviewed(viewer: Viewer, slug: string) {
  const benchmark = await findBenchmark(viewer, slug, "review");
  if (benchmark.ownerId) throw notFound("page");
  return benchmark;
}

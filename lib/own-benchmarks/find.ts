import { findBenchmark, notFound } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import type { Benchmark } from "../store/generated/client";

/** A benchmark that an account brought, as opposed to one of the site's. */
export async function findOwnBenchmark(
  viewer: Viewer,
  slug: string,
  need?: "review" | "maintain",
): Promise<Benchmark> {
  const benchmark = await findBenchmark(viewer, slug, need);
  if (!benchmark.ownerId || benchmark.hidden) throw notFound("page");
  return benchmark;
}

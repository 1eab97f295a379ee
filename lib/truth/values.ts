import { findBenchmark } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { documentsOf, findDocument, versionInReview } from "../benchmarks/versions";
import { readValue } from "../store/chunks";
import { runTask } from "./run-task";

export const VALUES_A_PAGE = 200;

/** A page of a document's ground truth, as a form shows it. */
export async function readValues(
  viewer: Viewer,
  slug: string,
  { id, search, offset }: { id: string; search: string; offset: number },
) {
  const benchmark = await findBenchmark(viewer, slug, "amend");
  await limitRate("costly requests", viewer);
  const version = await versionInReview(benchmark);
  const documents = await documentsOf(version);
  const document = await findDocument(version, id || (documents[0]?.name ?? ""));
  const content = await readValue(document.contentKey);
  const window = { content, search, offset, limit: VALUES_A_PAGE };
  const listed = await runTask("listValues", window, { lane: "pages" });
  return { benchmark, version, document, documents, ...listed };
}

import { sum } from "../stats/sample";

/** Zero unless every document's are known, since a part would pass for the whole. */
export function totalPages(documents: { pages?: number | null }[]): number {
  const counts = documents.map(({ pages }) => pages ?? 0);
  return counts.includes(0) ? 0 : sum(counts);
}

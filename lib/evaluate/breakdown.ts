import { normalizeTags, tagLabel, type TagLabels } from "../formats/names/tags";

/** Value F1 for each tag of the documents. */
export function slicesOf(results: { tags: string[]; valueF1: number }[], labels: TagLabels) {
  const slices = new Map<string, { documents: number; total: number }>();
  for (const { tags, valueF1 } of results) {
    for (const tag of normalizeTags(tags)) {
      const { documents = 0, total = 0 } = slices.get(tag) ?? {};
      slices.set(tag, { documents: documents + 1, total: total + valueF1 });
    }
  }
  return [...slices]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([tag, { documents, total }]) => ({
      tag,
      label: tagLabel(tag, labels),
      documents,
      valueF1: total / documents,
    }));
}

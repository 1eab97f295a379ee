import { scoredDocumentsOf, type VersionInfo } from "../benchmarks/versions";
import type { DocumentResult } from "../scoring";
import { db } from "../store/client";
import { resultAt, unpackFigures } from "../store/figures";
import { predictionKeysOf } from "../store/readings";
import { resultPlaces, type ResultPlace } from "../store/results";

export type Reusable = Map<number, { place: ResultPlace; result: DocumentResult }>;

/**
 * The results of a submission's last scoring that hold for another version too, by their new
 * positions: those whose gold, length and prediction are the same, under the same rules.
 */
export async function findReusable(
  submissionId: string,
  version: Omit<VersionInfo, "rulebook"> & { rulebook: string },
  predictionKeys: Map<string, string>,
): Promise<Reusable> {
  const { scorer, rulebook, judge } = version;
  const reusable: Reusable = new Map();
  const last = await db().scoring.findFirst({
    where: { submissionId, status: "scored", current: true, version: { scorer, rulebook, judge } },
    include: { reading: { select: { predictions: true } } },
    orderBy: { version: { number: "desc" } },
  });
  if (!last) return reusable;

  const figures = unpackFigures(last.figures!);
  const placeOf = resultPlaces(last);
  const earlierKeys = predictionKeysOf(last.reading!);
  const earlier = new Map(
    (await scoredDocumentsOf({ id: last.versionId })).map((each) => [each.name, each]),
  );
  for (const { name, contentKey, pages, position } of await scoredDocumentsOf(version)) {
    const was = earlier.get(name);
    if (was?.contentKey !== contentKey || was.pages !== pages) continue;
    if (earlierKeys.get(name) !== predictionKeys.get(name)) continue;
    reusable.set(position!, {
      place: placeOf(was.position!),
      result: resultAt(figures, was.position!),
    });
  }
  return reusable;
}

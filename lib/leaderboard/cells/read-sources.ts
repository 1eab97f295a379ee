import pMap from "p-map";
import { notFound } from "../../accounts/access";
import type { DocumentInfo, VersionInfo } from "../../benchmarks/versions";
import { readChunks } from "../../store/chunks";
import { cellKeysOf } from "../../store/results";
import type { Lane } from "../../workers/pool";
import type { Run } from "../scores/runs";
import { sizeOf, type CellSources } from "./sources";

const LARGE_BYTES = 2 << 20;

/** A large view would keep everyone's small ones waiting. */
export const laneFor = (sources: CellSources): Lane =>
  sizeOf(sources) > LARGE_BYTES ? "large" : "pages";

export async function readSources(
  { rulebook }: VersionInfo,
  documents: DocumentInfo[],
  runs: Run[],
): Promise<CellSources[]> {
  const keysOfRuns = await pMap(runs, ({ scoringId }) => cellKeysOf(scoringId));
  const keysOf = (document: DocumentInfo) => keysOfRuns.map((keysIn) => keysIn(document));
  const wanted = documents.flatMap((document) => [
    document.contentKey,
    ...keysOf(document).flatMap(({ prediction = "", trace }) => [prediction, trace]),
  ]);
  const stored = await readChunks(wanted);
  return documents.map((document) => ({
    name: document.name,
    rulebook,
    content: stored.get(document.contentKey)!,
    runs: keysOf(document).map(({ prediction = "", trace }) => {
      if (!stored.has(trace)) throw notFound("result");
      return { prediction: stored.get(prediction), trace: stored.get(trace)! };
    }),
  }));
}

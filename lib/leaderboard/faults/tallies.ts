import { cacheOf } from "../../runtime/cache";
import type { RunMistakes } from "../../mistakes/habits";
import { sum } from "../../stats/sample";
import { packJson } from "../../store/packing";
import { storedAnswers } from "../comparisons/stored-answers";
import type { Standings } from "../rankings/standings";
import type { Run } from "../scores/runs";
import { runTask } from "./run-task";

const shareTallies = cacheOf<Map<string, Uint8Array>>("tallies of faults", {
  maxSize: 64 << 20,
  sizeOf: (tallies) => sum([...tallies.values()].map(({ length }) => length)),
});
const shareSummaries = cacheOf<RunMistakes>("kinds and habits", 500);

const stampOf = (runs: Run[]) => runs.map((run) => [run.scoringId, run.timeLimitSeconds]);

/**
 * The first run's faults in some documents, less those that a second has too. A run's cells are gone
 * through once, whatever slices are asked for.
 */
export async function talliesOf(standings: Standings, runs: Run[], positions: number[]) {
  const { documents } = standings.catalog;
  const byName = await shareTallies(stampOf(runs), async () => {
    const { rulebook } = standings.version!;
    const kept = [...documents.keys()].filter((position) => !documents[position]!.erased);
    const tallies = new Map<string, Uint8Array>();
    for await (const batch of storedAnswers(standings, runs, kept)) {
      const packed = await runTask("tallyFaults", { rulebook, ...batch }, { lane: "large" });
      packed.forEach((tally, at) => tallies.set(batch.names[at]!, tally));
    }
    return tallies;
  });
  return positions.map((position) => {
    const { name, erased } = documents[position]!;
    return erased
      ? packJson({ id: name, counts: null, fields: [], groups: [] })
      : byName.get(name)!;
  });
}

/** A run's kinds and habits. The caller has made sure that the viewer may see its cells. */
export function mistakesOf(standings: Standings, run: Run, positions: number[]) {
  // An erased document's values must not live on in an example.
  const kept = positions.map((position) => [
    position,
    standings.catalog.documents[position]!.erased,
  ]);
  return shareSummaries([stampOf([run]), kept], async () => {
    const tallies = await talliesOf(standings, [run], positions);
    const hasFile = positions.map((position) => !!standings.catalog.documents[position]!.fileKey);
    return runTask("summarizeFaults", { tallies, hasFile }, { lane: "large" });
  });
}

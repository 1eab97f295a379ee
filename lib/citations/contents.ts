import { listedPlaces } from "./read";
import type { CitedSnapshot } from "./types";

/** The runs of which a citation's archive holds more than their row, each with its files' names. */
export function archivedRuns(citation: CitedSnapshot) {
  const places = listedPlaces(citation);
  const digits = String(places.length).length;
  return places.flatMap(({ row }, at) => {
    if (!row?.scoring) return [];
    const { entry, scoring } = row;
    // Safe in a command, and the same after a rename.
    const words = entry.system.toLowerCase().match(/[a-z\d]+/g) ?? [];
    const name = [String(at + 1).padStart(digits, "0"), ...words].join("-");
    return (scoring.repeats ?? [scoring]).map((each, run) => {
      const file = scoring.repeats ? `${name}.${run + 1}` : name;
      return {
        entry,
        scoring: each,
        figures: `documents/${file}.csv`,
        // Others' published outputs are not ours to give out.
        predictions: entry.source ? null : `predictions/${file}.jsonl`,
      };
    });
  });
}

export type ArchivedRun = ReturnType<typeof archivedRuns>[number];

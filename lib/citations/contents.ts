import { listedPlaces } from "./read";
import type { Citation } from "./types";

/** The runs of which a citation's archive holds more than their row, each with its files' names. */
export function archivedRuns(citation: Citation) {
  const places = listedPlaces(citation);
  const digits = String(places.length).length;
  return places.flatMap(({ row }, at) => {
    if (!row?.scoring) return [];
    const { entry, scoring } = row;
    // Safe in a command, and the same after a rename.
    const words = entry.system.toLowerCase().match(/[a-z\d]+/g) ?? [];
    const name = [String(at + 1).padStart(digits, "0"), ...words].join("-");
    return {
      entry,
      scoring,
      figures: `documents/${name}.csv`,
      // Others' published outputs are not ours to give out.
      predictions: entry.source ? null : `predictions/${name}.jsonl`,
    };
  });
}

export type ArchivedRun = ReturnType<typeof archivedRuns>[number];

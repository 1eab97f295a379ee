import type { CellRow } from "@/lib/leaderboard/cells/schemas";
import type { SoughtValue } from "./found-values";
import { patternsForValue } from "./text-search";

/** The values of a cell that nothing places in the document. Each is looked for once. */
export function soughtValues(row: CellRow | undefined, systems: string[]): SoughtValue[] {
  if (!row) return [];
  const { gold, answers } = row;
  const values: SoughtValue[] = [];
  if (gold && !gold.places.length)
    values.push({
      kind: "found-expected",
      label: "The expected value",
      patterns: patternsForValue(gold.text),
    });
  const seen = new Set([gold?.text]);
  answers.forEach(({ predicted }, run) => {
    if (!predicted || predicted.places.length || seen.has(predicted.text)) return;
    seen.add(predicted.text);
    const label = systems.length > 1 ? `The value from ${systems[run]}` : "The given value";
    values.push({ kind: "found-given", label, patterns: patternsForValue(predicted.text) });
  });
  return values.filter(({ patterns }) => patterns.length);
}

import { inPoints, plural } from "../display";
import { gainOf, groupsOf, type DocumentFaults, type Example, type FaultGroup } from "./faults";
import type { MistakeKind, Remedy } from "./kinds";

const FEWEST_CELLS = 20;
const LEAST_SHARE = 0.1;
const SEVERAL_DOCUMENTS = 3;
const MAX_HABITS = 20;
const SHORT_EXAMPLE = 30;
const MAX_FIELDS = 20;

/** Some of a run's faults, added up. */
export interface KindTotal {
  kind: MistakeKind;
  cells: number;
  documents: number;
  /** What the run's accuracy would gain if they alone were right, as a fraction. */
  gain: number;
  example: Example & { document: string };
}

export interface Habit extends KindTotal {
  way: string;
  /** Those with most of its cells first. */
  fields: string[];
  remedy?: Remedy;
}

export interface RunMistakes {
  faults: number;
  /** Both have the costliest first. */
  kinds: KindTotal[];
  habits: Habit[];
}

interface Found {
  group: FaultGroup;
  document: DocumentFaults;
}

const cellsIn = (found: Found[]) => found.reduce((sum, { group }) => sum + group.cells, 0);
const byDocument = (found: Found[]) => groupsOf(found, ({ document }) => document.id);
const byField = (found: Found[]) => groupsOf(found, ({ group }) => group.field);

const costliestFirst = (a: KindTotal, b: KindTotal) => b.gain - a.gain || b.cells - a.cells;

/** An example should be typical, short enough to take in at a glance, and open to checking. */
function worthOf({ group: { cells, example }, document }: Found): number {
  const length = (example.expected?.length ?? 0) + (example.given?.length ?? 0);
  const worth = cells / Math.max(1, length / SHORT_EXAMPLE) ** 3;
  return document.lacksFile ? worth / 4 : worth;
}

function totalOf(found: Found[], documentsScored: number): KindTotal {
  const { kind } = found[0]!.group;
  const documents = byDocument(found);
  const gains = documents.map((own) => gainOf(own[0]!.document, kind, cellsIn(own)));
  const { group, document } = found.reduce((a, b) => (worthOf(b) > worthOf(a) ? b : a));
  return {
    kind,
    cells: cellsIn(found),
    documents: documents.length,
    gain: gains.reduce((sum, gain) => sum + gain) / documentsScored,
    example: { ...group.example, document: document.id },
  };
}

/** A run's faults by kind, and its habits. Every document that it is scored on must be given. */
export function summarizeMistakes(documents: DocumentFaults[]): RunMistakes {
  const found = documents.flatMap((document) =>
    document.groups.map((group) => ({ group, document })),
  );
  const faults = cellsIn(found);
  // Documents with no answer would drown out what goes wrong in the others.
  const answered = found.filter(({ group }) => group.kind !== "no-answer");
  const fewest = Math.max(FEWEST_CELLS, LEAST_SHARE * cellsIn(answered));
  const fieldCells = new Map<string, number>();
  for (const { fields, groups } of documents) {
    if (groups[0]?.kind === "no-answer") continue;
    for (const [field, cells] of fields)
      fieldCells.set(field, (fieldCells.get(field) ?? 0) + cells);
  }

  // One field's groups of one way are each from another document.
  const takesField = (own: Found[]) =>
    own.length >= SEVERAL_DOCUMENTS && 2 * cellsIn(own) > fieldCells.get(own[0]!.group.field)!;
  const habitOf = (own: Found[]): Habit => ({
    ...totalOf(own, documents.length),
    way: own[0]!.group.way!,
    fields: byField(own)
      .sort((a, b) => cellsIn(b) - cellsIn(a))
      .slice(0, MAX_FIELDS)
      .map(([first]) => first!.group.field),
    remedy: own[0]!.group.remedy,
  });
  const habits = groupsOf(
    found.filter(({ group }) => group.way),
    ({ group }) => `${group.kind} ${group.way}`,
  )
    .filter((own) => cellsIn(own) >= fewest || byField(own).some(takesField))
    .map(habitOf)
    .sort(costliestFirst);
  const kinds = groupsOf(found, ({ group }) => group.kind)
    .map((own) => totalOf(own, documents.length))
    .sort(costliestFirst);
  return { faults, kinds, habits: habits.slice(0, MAX_HABITS) };
}

export function describeHabit({ kind, way, cells, documents }: Habit): string {
  if (kind === "no-answer") return `It gives no answer for ${plural(documents, "document")}.`;
  return `The answer ${way}: ${plural(cells, "value")} in ${plural(documents, "document")}.`;
}

export function describeGain(gain: number): string {
  const points = inPoints(gain);
  return points === "0.0" ? "under 0.1 points" : `${points} points`;
}

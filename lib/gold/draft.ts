import { UserError } from "../errors";
import type { BenchmarkDocument } from "../formats/benchmark/types";
import { fieldOfPath, formatPath } from "../json/path";
import type { RulebookName } from "../scoring";
import { Merger, type Open } from "./agreement/merge";
import { readVoices } from "./agreement/reading";
import { strongestFirst, type Dispute, type Voice } from "./dispute";
import { rulesOf } from "./places";

export const MIN_DRAFTING_VOICES = 3;

/** The draft is blank where it is open, so the value in dispute is the leading one that is not. */
function disputeOf(document: string, { segments, isRecord, of, candidates }: Open): Dispute {
  const leading = candidates.find(({ value }) => value !== null)!;
  const blank = candidates.find(({ value }) => value === null);
  return {
    document,
    path: formatPath(segments),
    segments,
    kind: isRecord ? "missing record" : "gold lacks it",
    gold: null,
    agreed: leading.value,
    voices: leading.voices,
    of,
    strength: leading.voices.length - (blank?.voices.length ?? 0),
    candidates: candidates.toSorted((a, b) => b.voices.length - a.voices.length),
  };
}

/**
 * Drafts the gold of a document that has none. A cell or record is accepted when at least two
 * voices give it, and more than half of those that answered there. Other cells stay null and other
 * records stay out, each with a dispute.
 */
export function draftDocument(
  document: BenchmarkDocument,
  voices: Voice[],
  rulebook: RulebookName,
): { document: BenchmarkDocument; disputes: Dispute[] } {
  if (document.gold !== null)
    throw new UserError("conflict", `${document.id} has ground truth already. Audit it instead.`);
  const { said, comparer } = readVoices(document, voices, rulebook);
  if (said.length < MIN_DRAFTING_VOICES) {
    throw new UserError(
      "bad_input",
      `Drafting ${document.id} takes answers from ${MIN_DRAFTING_VOICES} independent systems, but it has ${said.length}.`,
    );
  }
  const merger = new Merger(comparer, "draft");
  const gold = merger.merge(said) ?? null;
  const disputes = merger.open.map((open) => disputeOf(document.id, open));
  const undecided = disputes
    .filter(({ kind }) => kind !== "missing record")
    .map(({ path }) => [path, "undecided"]);
  return {
    document: {
      ...document,
      gold,
      // Until now there were no rows for an index to name.
      rules: document.rules
        .filter(({ field_path }) => fieldOfPath(field_path) === field_path)
        .concat(rulesOf(merger.citations)),
      provenance: Object.fromEntries([["", "agreed"], ...undecided]),
    },
    disputes: disputes.sort(strongestFirst),
  };
}

import type { GoldDocument, RulebookName } from "../scoring";
import { Auditor } from "./agreement/auditor";
import { readVoices } from "./agreement/reading";
import { OUTVOTED } from "./agreement/standards";
import { strongestFirst, type Dispute, type Voice } from "./dispute";

/**
 * The cells and records where independent voices agree with one another against the gold, strongest
 * first. At least two must agree, more than half of those that answered there, and three for each
 * that backs the gold.
 */
export function auditDocument(
  document: GoldDocument & { id: string },
  voices: Voice[],
  rulebook: RulebookName,
  standard = OUTVOTED,
): Dispute[] {
  if (document.gold === null) return [];
  const { gold, said, comparer } = readVoices(document, voices, rulebook);
  return new Auditor(document.id, comparer, standard).audit(gold, said).sort(strongestFirst);
}

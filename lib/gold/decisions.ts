import { isUserError } from "../errors";
import type { BenchmarkDocument } from "../formats/benchmark/types";
import type { RulebookName } from "../scoring";
import { checkConformance } from "./editing/conformance";
import type { GoldEdit } from "./editing/types";
import { applyEdits } from "./edits";

/**
 * Applies the decisions that fit the gold and its schema, each a list of edits. `refusals` says, by
 * a decision's index, why it does not. One bad decision must not hold back the others, so a batch
 * that fails is halved until the bad ones stand alone.
 */
export function applyDecisions(
  document: BenchmarkDocument,
  decisions: GoldEdit[][],
  rulebook: RulebookName,
  { checksSchema = true } = {},
): { document: BenchmarkDocument; refusals: Map<number, string> } {
  const refusals = new Map<number, string>();
  let accepted: GoldEdit[] = [];
  let revised = document;

  function admit(from: number, to: number): void {
    const added = decisions.slice(from, to).flat();
    const edits = [...accepted, ...added];
    try {
      const edited = applyEdits(document, edits, rulebook);
      if (checksSchema) checkConformance(document, added, edited.gold);
      accepted = edits;
      revised = edited;
    } catch (error) {
      if (!isUserError(error)) throw error;
      if (to - from === 1) return void refusals.set(from, error.message);
      const middle = (from + to) >> 1;
      admit(from, middle);
      admit(middle, to);
    }
  }

  if (decisions.length) admit(0, decisions.length);
  return { document: revised, refusals };
}

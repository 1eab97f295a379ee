import { attachCitations, attachRules } from "./attach";
import { attachScores, scoresOf } from "./confidence/attach";
import { DeclaredRulebook } from "./declared/rulebook";
import type { Rulebook } from "./rulebook";
import { Validator } from "./schema/validate";
import { CELL_LAYOUT } from "./signature";
import type { Answer, GoldDocument, RulebookName } from "./types";
import { UnifiedRulebook } from "./unified/rulebook";

/**
 * Reads both sides of a document into cells, with their evidence, citations and scores. `share` is
 * for a caller that neither changes cells nor tells them apart by identity.
 */
export function prepare(
  document: GoldDocument,
  answer: Answer | undefined,
  name: RulebookName,
  { share = false, layout = CELL_LAYOUT } = {},
) {
  const validator = new Validator(document.schema);
  const scoreAt = answer && scoresOf(answer);
  const shares = {
    gold: share && !document.rules.length,
    predicted: share && !answer?.citations?.length && !scoreAt,
  };
  const rulebook: Rulebook =
    name === "unified"
      ? new UnifiedRulebook(document.schema, shares)
      : new DeclaredRulebook(document.schema, validator, shares, layout);
  const gold = rulebook.read(document.gold, "gold");
  const placed = attachRules(gold, document.rules, rulebook);
  const predicted = answer && rulebook.read(answer.output, "predicted");
  attachCitations(predicted, answer?.citations ?? []);
  if (scoreAt) attachScores(predicted, scoreAt);
  return { validator, rulebook, gold, predicted, placed, hasScores: !!scoreAt };
}

import type { Json } from "../json/value";
import { criticalCells } from "./critical";
import { f1Of, type DocumentResult } from "./figures";
import { cellsMatch } from "./match";
import { Pairer, type PairingLimits } from "./pairing/pairer";
import { prepare } from "./prepare";
import type { Validator } from "./schema/validate";
import { Tally } from "./tally";
import type { Answer, DocumentScore, GoldDocument, RulebookName, Trace, Violation } from "./types";
import type { Decisions } from "./walk";
import { Work } from "./work";

const VIOLATIONS_KEPT = 10;

/** A rule that the document's own gold breaks is not held against a prediction. */
function violationsOf(validator: Validator, gold: Json, output: Json): Violation[] {
  if (!validator.violations(output).length) return [];
  return validator.violations(output, new Set(validator.violations(gold).map(({ rule }) => rule)));
}

/** Scores one document. Without an answer it scores zero, and its gold cells are all omitted. */
export function scoreDocument(
  document: GoldDocument,
  answer: Answer | undefined,
  rulebookName: RulebookName,
  limits?: PairingLimits,
): DocumentScore & Pick<DocumentResult, "critical"> {
  const prepared = prepare(document, answer, rulebookName, { share: true });
  const { validator, rulebook, gold, predicted, placed, hasScores } = prepared;
  const work = new Work();
  const pairer = new Pairer(work, placed, limits);
  const trace: Trace = { partners: [], correct: [] };
  const decisions: Decisions = {
    pair(goldList, predictedList) {
      const partners = pairer.pair(goldList, predictedList);
      for (const partner of partners) trace.partners.push(partner);
      return partners;
    },
    correct(goldCell, predictedCell) {
      const correct = cellsMatch(goldCell, predictedCell, work);
      trace.correct.push(correct ? 1 : 0);
      return correct;
    },
  };
  const tally = new Tally(decisions, hasScores);
  tally.visit(gold, predicted);

  const counts = tally.counts(rulebook.fields?.(document.gold, answer?.output));
  const violations = answer ? violationsOf(validator, document.gold, answer.output) : [];
  const fields = tally.fieldTotals();
  return {
    valid: answer !== undefined && !violations.length,
    exact: work.exact,
    valueF1: answer ? f1Of(counts.cells) : 0,
    ...counts,
    critical: criticalCells(fields, rulebook.critical),
    returned: tally.confidence.returned(),
    scores: tally.confidence.scores(),
    diagnosis: {
      fields,
      lists: tally.listTotals(),
      wrongTypes: tally.wrongTypes,
      inventedKeys: rulebook.inventedKeys,
      violations: violations.slice(0, VIOLATIONS_KEPT),
    },
    trace,
  };
}

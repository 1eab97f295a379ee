import { rewrite, type Rewrite } from "../../benchmarks/tasks/rewrite";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { formatPath } from "../../json/path";
import { stringifyJson, type Json } from "../../json/value";
import {
  explainDocument,
  f1Of,
  scoreDocument,
  type Answer,
  type ExplainedCell,
  type RulebookName,
} from "../../scoring";
import { predictionFormat } from "../../store/formats";
import { unpackJson } from "../../store/packing";
import { listFields } from "../rules/list-fields";
import type { FieldWithRule } from "../rules/matches";
import { withRules } from "../rules/write-rules";

const MAX_EXAMPLES = 3;
const MAX_SHOWN_LENGTH = 200;

export function listSchemaFields(schemas: Uint8Array[][]): FieldWithRule[][] {
  return schemas.map((schema) =>
    listFields(unpackJson<Json>(schema)).map(({ field, kind, match, tolerance, critical }) => ({
      field,
      kind,
      match,
      tolerance,
      critical,
    })),
  );
}

interface Change {
  content: Uint8Array[];
  rules: FieldWithRule[];
}

const changed = (document: BenchmarkDocument, rules: FieldWithRule[]) => ({
  ...document,
  schema: withRules(document.schema, rules),
});

export function setFieldRules({ content, rules, ...target }: Change & Rewrite) {
  return rewrite(changed(unpackJson<BenchmarkDocument>(content), rules), "declared", target);
}

const placeOf = ({ gold, predicted }: ExplainedCell) =>
  gold ? formatPath(gold.path) : `+${formatPath(predicted!.path)}`;

const shown = (side: ExplainedCell["gold"]) =>
  side ? stringifyJson(side.value).slice(0, MAX_SHOWN_LENGTH) : null;

function scoreAndExplain(
  document: BenchmarkDocument,
  answer: Answer | undefined,
  rulebook: RulebookName,
) {
  const score = scoreDocument(document, answer, rulebook);
  return {
    valueF1: score.valueF1,
    criticalF1: score.critical ? f1Of(score.critical) : null,
    cells: answer ? explainDocument(document, answer, rulebook, score.trace) : [],
  };
}

/**
 * For each answer to a document: its scores under the new rules, and the cells that they change.
 */
export function previewFieldRules({
  content,
  rules,
  rulebook,
  predictions,
}: Change & { rulebook: RulebookName; predictions: (Uint8Array[] | undefined)[] }) {
  const document = unpackJson<BenchmarkDocument>(content);
  const next = changed(document, rules);
  return predictions.map((prediction) => {
    const answer = prediction && predictionFormat.unpack(prediction).answer;
    const before = scoreAndExplain(document, answer, rulebook);
    const { cells, ...scores } = scoreAndExplain(next, answer, "declared");
    const verdicts = new Map(cells.map((cell) => [placeOf(cell), cell.verdict]));
    const changes = before.cells.flatMap((cell) => {
      const verdict = verdicts.get(placeOf(cell));
      verdicts.delete(placeOf(cell));
      // A right cell that no longer counts is nothing that anyone needs to look at.
      if (verdict === cell.verdict || (!verdict && cell.verdict === "correct")) return [];
      return { cell, was: cell.verdict as string, becomes: verdict ?? "skipped" };
    });
    for (const cell of cells)
      if (verdicts.has(placeOf(cell)) && cell.verdict !== "correct")
        changes.push({ cell, was: "skipped", becomes: cell.verdict });
    const examples = changes.slice(0, MAX_EXAMPLES).map(({ cell, was, becomes }) => ({
      path: formatPath((cell.gold ?? cell.predicted)!.path),
      expected: shown(cell.gold),
      given: shown(cell.predicted),
      was,
      becomes,
    }));
    return { ...scores, changedCells: changes.length, examples };
  });
}

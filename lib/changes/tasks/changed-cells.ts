import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { formatPath } from "../../json/path";
import { stringifyJson } from "../../json/value";
import { explainDocument, type Answer, type ExplainedCell, type RulebookName } from "../../scoring";

const MAX_EXAMPLES = 3;
const MAX_SHOWN_LENGTH = 200;

export interface Scored {
  document: BenchmarkDocument;
  rulebook: RulebookName;
}

const shown = (side: ExplainedCell["gold"]) =>
  side ? stringifyJson(side.value).slice(0, MAX_SHOWN_LENGTH) : null;

/** Some of an answer's values that get another verdict. The answer is all that stays in place. */
export function changedCells(before: Scored, after: Scored, answer: Answer) {
  const cellsOf = ({ document, rulebook }: Scored) =>
    new Map(
      explainDocument(document, answer, rulebook).flatMap((cell) =>
        cell.predicted ? [[formatPath(cell.predicted.path), cell] as const] : [],
      ),
    );
  const was = cellsOf(before);
  const now = cellsOf(after);
  const verdictIn = (cells: typeof was, path: string) => cells.get(path)?.verdict ?? "skipped";
  // A right cell that no longer counts is nothing that anyone needs to look at.
  const isHarmless = (verdict: string) => verdict === "correct" || verdict === "skipped";
  function isNews(path: string): boolean {
    const from = verdictIn(was, path);
    const to = verdictIn(now, path);
    return from !== to && !(isHarmless(from) && isHarmless(to));
  }

  return [...new Set([...was.keys(), ...now.keys()])]
    .filter(isNews)
    .slice(0, MAX_EXAMPLES)
    .map((path) => {
      const cell = now.get(path) ?? was.get(path)!;
      return {
        path,
        expected: shown(cell.gold),
        given: shown(cell.predicted),
        was: verdictIn(was, path),
        becomes: verdictIn(now, path),
      };
    });
}

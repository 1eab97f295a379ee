// What a reviewer can say of a cell, and the edits that it comes to.
import { z } from "zod";
import type { BenchmarkDocument } from "../formats/benchmark/types";
import type { Dispute } from "../gold/dispute";
import type { GoldEdit } from "../gold/editing/types";
import { editFor } from "../gold/edits";
import { recordAround } from "../gold/paths";
import { valueAt } from "../json/path";
import type { Json } from "../json/value";
import { badAnswer, typedValue } from "./typed-value";

const typed = z.string().max(100_000);

export const answerSchema = z.union([
  /** One of the cell's candidates is right. */
  z.object({ choice: z.number().int().min(0) }),
  /** The right value. Empty text says that nothing is there. */
  z.object({ text: typed }),
  /** Another reading that is right too. */
  z.object({ alternate: typed }),
  /** A record to add before the cell's own. */
  z.object({ record: typed }),
  z.enum(["each", "remove record"]),
]);

export type Answer = z.output<typeof answerSchema>;

function placeOfRecord({ segments }: Dispute) {
  const around = recordAround(segments);
  if (!around.length) throw badAnswer("This cell is not in a list.");
  return around;
}

function editsFor({ schema }: BenchmarkDocument, dispute: Dispute, answer: Answer, by: string) {
  const { segments, kind, candidates } = dispute;
  const read = (text: string) => typedValue(text, schema, segments, dispute.gold ?? dispute.agreed);
  const settledAs = (value: Json) => editFor(dispute, value, by);
  const alsoAs = (value: Json): GoldEdit => ({ kind: "alternate", segments, value, by });
  // A missing record's index is that of another record, which must not be touched in its place.
  const isMissing = kind === "missing record";

  if (answer === "remove record")
    return [isMissing ? settledAs(null) : { kind: answer, segments: placeOfRecord(dispute), by }];
  if (answer === "each") {
    const [first, ...others] = candidates.map(({ value }) => value).filter((each) => each !== null);
    return [settledAs(first ?? null), ...others.map(alsoAs)];
  }
  if ("choice" in answer) {
    if (!candidates[answer.choice]) throw badAnswer("There is no such choice.");
    return [settledAs(candidates[answer.choice]!.value)];
  }
  if ("text" in answer) return [settledAs(answer.text.trim() ? read(answer.text) : null)];
  if ("alternate" in answer) {
    if (isMissing) throw badAnswer("A missing record has no other reading.");
    return [alsoAs(read(answer.alternate))];
  }
  const place = placeOfRecord(dispute);
  const value = typedValue(answer.record, schema, place, null);
  return [{ kind: "add record" as const, segments: place, value, by }];
}

export function editsOf(
  document: BenchmarkDocument,
  dispute: Dispute,
  answer: Answer,
  by: string,
): GoldEdit[] {
  return editsFor(document, dispute, answer, by).map((edit) => {
    if (edit.kind === "dismiss") return { ...edit, record: dispute.agreed };
    if (edit.kind !== "remove record") return edit;
    return { ...edit, record: valueAt(document.gold, edit.segments) };
  });
}

import { writeSidecar } from "../../formats/benchmark/sidecars";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import type { Prediction } from "../../formats/predictions/types";
import { auditDocument } from "../../gold/audit";
import { describeChanges } from "../../gold/changes";
import { applyDecisions } from "../../gold/decisions";
import type { Dispute } from "../../gold/dispute";
import { draftDocument, MIN_DRAFTING_VOICES } from "../../gold/draft";
import type { GoldEdit } from "../../gold/edits";
import { followDisputes, withCurrentGold } from "../../gold/follow-disputes";
import { isSettled } from "../../gold/provisional";
import { surroundingsIn } from "../../gold/surroundings";
import { valueAt } from "../../json/path";
import { stringifyJson } from "../../json/value";
import type { RulebookName } from "../../scoring";
import { unpackJson } from "../../store/packing";
import { rewrite, type Rewrite } from "./rewrite";

const MAX_AUDIT_FLAGS = 500;
const MAX_SHOWN_LENGTH = 200;

interface Stored {
  content: Uint8Array[];
  rulebook: RulebookName;
}

export function flagsOf(document: BenchmarkDocument, disputes: Dispute[]) {
  const surroundingsOf = surroundingsIn(document);
  return disputes.map((dispute) => ({ dispute, surroundings: surroundingsOf(dispute) }));
}

/** Audits a document's gold, or drafts it if it has none and enough voices answered. */
export function auditGold({
  content,
  rulebook,
  voices,
  ...target
}: Stored & Rewrite & { voices: { name: string; prediction: Uint8Array[] }[] }) {
  const document = unpackJson<BenchmarkDocument>(content);
  const answered = voices.flatMap(({ name, prediction }) => {
    const { answer } = unpackJson<Prediction>(prediction);
    return answer ? [{ name, answer }] : [];
  });
  if (document.gold !== null) {
    const disputes = auditDocument(document, answered, rulebook).filter(
      (each) => !isSettled(document, each),
    );
    return { flags: flagsOf(document, disputes.slice(0, MAX_AUDIT_FLAGS)) };
  }
  if (answered.length < MIN_DRAFTING_VOICES) return { flags: [] };
  // An open cell of a draft that had no flag would become gold as a blank, so there is no limit
  // here.
  const draft = draftDocument(document, answered, rulebook);
  return {
    flags: flagsOf(draft.document, draft.disputes),
    draft: rewrite(draft.document, rulebook, target),
  };
}

/** Applies the decisions that fit. `before` shows what each decision's place held. */
export function editGold({
  content,
  rulebook,
  decisions,
  checksSchema,
  ...target
}: Stored & Rewrite & { decisions: GoldEdit[][]; checksSchema?: boolean }) {
  const original = unpackJson<BenchmarkDocument>(content);
  const { document, refusals } = applyDecisions(original, decisions, rulebook, { checksSchema });
  const before = decisions.map(([edit]) => {
    const value = edit!.kind === "add record" ? null : valueAt(original.gold, edit!.segments);
    return stringifyJson(value ?? null).slice(0, MAX_SHOWN_LENGTH);
  });
  return { ...rewrite(document, rulebook, target), refusals, before };
}

/** Flags with the gold and the surroundings that their places have now. */
export function rereadFlags({ content, disputes }: { content: Uint8Array[]; disputes: Dispute[] }) {
  const document = unpackJson<BenchmarkDocument>(content);
  return flagsOf(
    document,
    disputes.map((dispute) => withCurrentGold(dispute, document.gold)),
  );
}

/** What changed in a document, and where the given flags on it now lie. */
export function compareGold({
  flags = [],
  ...stored
}: Record<"before" | "after", Uint8Array[] | undefined> & { flags?: Uint8Array[] }) {
  const [before, after] = [stored.before, stored.after].map(
    (each) => each && unpackJson<BenchmarkDocument>(each),
  );
  const disputes = flags.map((detail) => unpackJson<{ dispute: Dispute }>(detail).dispute);
  return {
    changes: describeChanges(before, after),
    places: followDisputes(before?.gold ?? null, after?.gold ?? null, disputes),
  };
}

/**
 * How many of a document's cells reviewers have verified. Gold drafted by agreement counts as one
 * more.
 */
export function countReviewed(content: Uint8Array[]): number {
  const { provenance = {} } = unpackJson<BenchmarkDocument>(content);
  return Object.values(provenance).filter((how) => /^(verified|agreed)/.test(how)).length;
}

export const exportSidecars = (contents: Uint8Array[][]): Uint8Array[] =>
  contents.map((content) => Buffer.from(writeSidecar(unpackJson<BenchmarkDocument>(content))));

// A draft that can be scored against at once. Something stands wherever systems differ, and each
// such place is a question for a person.
import type { BenchmarkDocument } from "../formats/benchmark/types";
import { fieldOfPath, formatPath, type Segment } from "../json/path";
import { own, sameJson } from "../json/value";
import type { RulebookName } from "../scoring";
import { Auditor } from "./agreement/auditor";
import { Merger } from "./agreement/merge";
import { readVoices } from "./agreement/reading";
import { ANY_DISSENT } from "./agreement/standards";
import type { Candidate, Dispute, Voice } from "./dispute";
import { Notes } from "./editing/notes";
import { editRecords } from "./editing/records";
import { EditedValue } from "./editing/edited-value";
import type { GoldEdit } from "./editing/types";
import { leavesOf } from "./leaves";
import type { Printed } from "./printed";
import { withoutRuledOut, type RuledOut } from "./ruled-out";
import { standingRecords, standingValues, trustedText, type Weights } from "./standing";

/** A record that comes to stand may have cells in dispute, and lists of its own. */
const MAX_ROUNDS = 3;

export interface Drafting {
  voices: Voice[];
  weights: Weights;
  rulebook: RulebookName;
  printed?: Printed;
  ruledOut: RuledOut[];
}

export const isDrafted = ({ provenance }: BenchmarkDocument) => provenance?.[""] === "agreed";

export const isVerifiedAt = ({ provenance = {} }: BenchmarkDocument, path: string) =>
  !!own(provenance, path)?.startsWith("verified");

/** A person has ruled on it against the page, so the same voices must not send it round again. */
export const isSettled = (document: BenchmarkDocument, { kind, path }: Dispute) =>
  isVerifiedAt(document, kind === "missing record" ? path.replace(/\[\d+]$/, "") : path);

/** It takes no evidence from citations, or a system would be scored against its own boxes. */
function firstDraft(document: BenchmarkDocument, { voices, rulebook }: Drafting) {
  const { said, comparer } = readVoices(document, voices, rulebook);
  const gold = said.length ? new Merger(comparer, "proposal").merge(said) : undefined;
  if (gold === undefined || gold === null) return document;
  const rules = document.rules.filter(({ field_path }) => fieldOfPath(field_path) === field_path);
  return { ...document, gold, rules, provenance: { "": "agreed" } };
}

function disagreements(document: BenchmarkDocument, { voices, rulebook, ruledOut }: Drafting) {
  const { gold, said, comparer } = readVoices(document, voices, rulebook);
  // A lone answer is no agreement, so the systems that gave none then speak against all of it.
  const silent = voices
    .filter(({ name }) => said.length === 1 && name !== said[0]!.voice)
    .map(({ name }) => ({ voice: name, value: undefined, tree: undefined }));
  const found = new Auditor(document.id, comparer, ANY_DISSENT).audit(gold, [...said, ...silent]);
  const open = found.filter((each) => !isSettled(document, each));
  return { disputes: withoutRuledOut(open, ruledOut), answers: said.length };
}

export function withoutTies(document: BenchmarkDocument): BenchmarkDocument {
  const notes = new Notes(document);
  for (const { segments } of leavesOf(document.gold)) notes.dropTie(segments);
  return { ...document, ...notes.written() };
}

/** The paths of the records in which a person has verified something. */
function verifiedRecords(document: BenchmarkDocument): Set<string> {
  const verified = Object.keys(document.provenance ?? {}).filter((path) =>
    isVerifiedAt(document, path),
  );
  return new Set(
    verified.flatMap((path) =>
      [...path.matchAll(/]/g)].map(({ index }) => path.slice(0, index + 1)),
    ),
  );
}

/** The draft with what should stand in each disputed place. The same object if that is there. */
function withStanding(
  document: BenchmarkDocument,
  disputes: Dispute[],
  weights: Weights,
  text: Printed | undefined,
): BenchmarkDocument {
  const edited = new EditedValue(document.gold);
  const standing = standingRecords(document.gold, disputes, weights, text);
  const verified = verifiedRecords(document);
  const edits: GoldEdit[] = [];
  for (const dispute of disputes) {
    const { kind, path, segments, gold, agreed } = dispute;
    if (kind === "missing record") {
      if (standing.has(dispute))
        edits.push({ kind: "add record", segments, value: agreed, by: "" });
    } else if (kind === "extra record") {
      if (!standing.has(dispute) && !verified.has(path))
        edits.push({ kind: "remove record", segments, by: "" });
    } else {
      const { value } = standingValues(dispute, weights, text)[0]!;
      if (!sameJson(value, gold)) edited.set(segments, value);
    }
  }

  const { moves } = editRecords(edited, edits);
  if (edited.root === document.gold) return document;
  const notes = new Notes(document);
  notes.move(moves);
  return { ...document, gold: edited.root, ...notes.written() };
}

/** The other values that count as right for now, in a cell that holds one. */
function tiedWithGold(dispute: Dispute, weights: Weights, text?: Printed): Candidate[] {
  const { kind, gold } = dispute;
  if (kind !== "wrong value" || typeof gold === "object") return [];
  return standingValues(dispute, weights, text).filter(
    ({ value }) => typeof value !== "object" && !sameJson(value, gold),
  );
}

/**
 * Drafts a document that has no gold, or brings a draft up to date with other voices. What a person
 * has verified stays. In a tie, each of the values is accepted.
 */
export function draftProvisionally(original: BenchmarkDocument, drafting: Drafting) {
  const { weights, printed } = drafting;
  const ties = new Map<Dispute, Candidate[]>();
  let document = original.gold === null ? firstDraft(original, drafting) : withoutTies(original);
  if (document.gold === null) return { document, disputes: [], ties };

  const text = trustedText(printed, document.gold);
  let found = disagreements(document, drafting);
  for (let round = 0; round < MAX_ROUNDS && found.answers > 1; round++) {
    const next = withStanding(document, found.disputes, weights, text);
    if (next === document) break;
    document = next;
    found = disagreements(document, drafting);
  }

  const notes = new Notes(document);
  for (const dispute of found.disputes) {
    const tied = tiedWithGold(dispute, weights, text);
    if (!tied.length) continue;
    ties.set(dispute, tied);
    notes.addTie(
      dispute.segments,
      tied.map(({ value }) => value),
    );
  }
  return { document: { ...document, ...notes.written() }, disputes: found.disputes, ties };
}

/** The cells of a draft that no system disputes and nobody has checked. */
export function uncheckedCells(document: BenchmarkDocument, disputes: Dispute[]) {
  const disputed = new Set(
    disputes.filter(({ kind }) => kind !== "missing record").map(({ path }) => path),
  );
  const isKnown = (segments: Segment[]) =>
    segments.some((_, at) => {
      const path = formatPath(segments.slice(0, at + 1));
      return disputed.has(path) || isVerifiedAt(document, path);
    });
  return [...leavesOf(document.gold)].filter(({ segments }) => !isKnown(segments));
}

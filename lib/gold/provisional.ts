// A draft that can be scored against at once. The leading value stands wherever systems differ, and
// each such place is a question for a person.
import type { BenchmarkDocument } from "../formats/benchmark/types";
import { fieldOfPath, formatPath, type Segment } from "../json/path";
import { own, sameJson } from "../json/value";
import type { RulebookName } from "../scoring";
import { Auditor } from "./agreement/auditor";
import { Merger } from "./agreement/merge";
import { readVoices } from "./agreement/reading";
import { ANY_DISSENT } from "./agreement/standards";
import { isAboutRecord, type Candidate, type Dispute, type Voice } from "./dispute";
import { Notes } from "./editing/notes";
import { Revision } from "./editing/revision";
import { leavesOf } from "./leaves";

export const isDrafted = ({ provenance }: BenchmarkDocument) => provenance?.[""] === "agreed";

export const isVerifiedAt = ({ provenance = {} }: BenchmarkDocument, path: string) =>
  !!own(provenance, path)?.startsWith("verified");

/** A person has ruled on it against the page, so the same voices must not send it round again. */
export const isSettled = (document: BenchmarkDocument, { kind, path }: Dispute) =>
  kind !== "missing record" && isVerifiedAt(document, path);

/** It takes no evidence from citations, or a system would be scored against its own boxes. */
function firstDraft(document: BenchmarkDocument, voices: Voice[], rulebook: RulebookName) {
  const { said, comparer } = readVoices(document, voices, rulebook);
  const gold = said.length ? new Merger(comparer, "proposal").merge(said) : undefined;
  if (gold === undefined || gold === null) return document;
  const rules = document.rules.filter(({ field_path }) => fieldOfPath(field_path) === field_path);
  return { ...document, gold, rules, provenance: { "": "agreed" } };
}

function disagreements(document: BenchmarkDocument, voices: Voice[], rulebook: RulebookName) {
  const { gold, said, comparer } = readVoices(document, voices, rulebook);
  // A lone answer is no agreement, so the systems that gave none then speak against all of it.
  const silent = voices
    .filter(({ name }) => said.length === 1 && name !== said[0]!.voice)
    .map(({ name }) => ({ voice: name, value: undefined, tree: undefined }));
  const found = new Auditor(document.id, comparer, ANY_DISSENT).audit(gold, [...said, ...silent]);
  return { disputes: found.filter((each) => !isSettled(document, each)), answers: said.length };
}

function withoutTies(document: BenchmarkDocument): BenchmarkDocument {
  const notes = new Notes(document);
  for (const { segments } of leavesOf(document.gold)) notes.dropTie(segments);
  return { ...document, ...notes.written() };
}

/** The values that have as many voices as the gold's, in a cell that holds one. */
export function tiedWithGold(dispute: Dispute): Candidate[] {
  const { kind, gold, candidates } = dispute;
  if (kind !== "wrong value" || typeof gold === "object") return [];
  const backing = candidates.find(({ value }) => sameJson(value, gold))!.voices.length;
  return candidates.filter(
    ({ value, voices }) =>
      voices.length === backing && typeof value !== "object" && !sameJson(value, gold),
  );
}

/**
 * Drafts a document that has no gold, or brings a draft up to date with other voices. What a person
 * has verified stays, and so do the records. In a tie, each of the values is accepted.
 */
export function draftProvisionally(
  original: BenchmarkDocument,
  voices: Voice[],
  rulebook: RulebookName,
): { document: BenchmarkDocument; disputes: Dispute[] } {
  let document =
    original.gold === null ? firstDraft(original, voices, rulebook) : withoutTies(original);
  if (document.gold === null) return { document, disputes: [] };

  const before = disagreements(document, voices, rulebook);
  const outvoted = before.disputes.filter((each) => each.strength > 0 && !isAboutRecord(each));
  let { disputes } = before;
  if (before.answers > 1 && outvoted.length) {
    const revision = new Revision(document.gold);
    for (const { segments, agreed } of outvoted) revision.set(segments, agreed);
    document = { ...document, gold: revision.root };
    disputes = disagreements(document, voices, rulebook).disputes;
  }

  const notes = new Notes(document);
  for (const dispute of disputes) {
    const tied = tiedWithGold(dispute).map(({ value }) => value);
    if (tied.length) notes.addTie(dispute.segments, tied);
  }
  return { document: { ...document, ...notes.written() }, disputes };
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

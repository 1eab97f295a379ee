// The version that a change would make, if it makes one.
import { policyOf } from "../accounts/policy";
import { basisOf } from "../benchmarks/open-questions";
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import { inOrder, type DocumentInfo } from "../benchmarks/versions";
import { benchmarkDigest } from "../formats/benchmark/read";
import { kindIn, withKind } from "../formats/names/tags";
import { toStorable } from "../formats/parsing/text";
import type { Change } from "../gold/changes";
import { SCORER_VERSION, signatureOf } from "../scoring";
import { contextOf } from "../submissions/read-upload";
import { differs } from "./effects";
import type { Revised } from "./tasks/revise-document";
import type { PlannedVersion, Planning, Revision } from "./types";

const MAX_CHANGES = 2000;

/** These leave every score as it was. */
const HARMLESS: Change["kind"][] = ["tags", "provenance"];

/** Some documents, with others in place of those of the same name. */
export function withWritten(
  documents: DocumentInfo[],
  written: PreparedDocument[],
): DocumentInfo[] {
  const byName = new Map<string, Omit<DocumentInfo, "position">>();
  for (const document of [...documents, ...written])
    byName.set(document.name, { erased: false, ...document });
  return inOrder([...byName.values()]);
}

/** The rows that differ from the newest version's. */
function writtenBy(planning: Planning, revision: Revision, revised: Map<string, Revised>) {
  const before = new Map(planning.documents.map((each) => [each.name, each]));
  const rows = new Map(revision.written?.map((each) => [each.name, each]));
  for (const [name, { row }] of revised) {
    const { title, tags, pages, fileKey, fileSize, extension, instructionsKey } =
      rows.get(name) ?? before.get(name)!;
    const kept = { name, title, pages, fileKey, fileSize, extension, instructionsKey };
    const { kind = kindIn(tags) } = revision.edits?.get(name) ?? {};
    if (row) rows.set(name, { ...kept, tags: withKind(tags, kind), ...row });
  }
  const isRelinted = !!revision.rulebook && revision.rulebook !== planning.version?.rulebook;
  const isChanged = (row: PreparedDocument) => isRelinted || differs(row, before.get(row.name));
  // The same ground truth from other bytes makes no version, but a version names the bytes it has.
  const isResaved = (row: PreparedDocument) =>
    !revised.get(row.name)?.row && row.digest !== before.get(row.name)?.digest;
  const all = [...rows.values()];
  return all.some(isChanged) ? all.filter((row) => isChanged(row) || isResaved(row)) : [];
}

function changesBy(
  planning: Planning,
  revision: Revision,
  written: PreparedDocument[],
  revised: Map<string, Revised>,
) {
  if (!planning.version) return [];
  const before = new Set(planning.documents.map(({ name }) => name));
  const changes: Change[] = [];
  for (const document of revision.removed ?? [])
    changes.push({ document, path: "", kind: "document removed" });
  for (const { name: document } of written) {
    if (!before.has(document)) changes.push({ document, path: "", kind: "document added" });
    else if (changes.length < MAX_CHANGES) changes.push(...(revised.get(document)?.changes ?? []));
    else changes.push({ document, path: "", kind: "more" });
  }
  return changes;
}

export function planVersion(
  planning: Planning,
  revision: Revision,
  revised: Map<string, Revised>,
  start: DocumentInfo[],
): PlannedVersion | undefined {
  const { version } = planning;
  const {
    removed = [],
    rulebook = version?.rulebook,
    judge = version?.judge ?? null,
    timeLimitSeconds = version?.timeLimitSeconds ?? null,
  } = revision;
  if (!rulebook) return undefined;
  const written = writtenBy(planning, revision, revised);
  const hasSameDocuments = !written.length && !removed.length;
  const hasSameTerms =
    version?.scorer === SCORER_VERSION &&
    version.judge === judge &&
    version.timeLimitSeconds === timeLimitSeconds;
  // An account's own benchmark has a version before it has a document.
  const needsFirstVersion = policyOf(planning.benchmark).editsDocuments;
  if (hasSameDocuments && (version ? hasSameTerms : !needsFirstVersion)) return undefined;

  const scored = withWritten(start, written).filter(({ hasGold }) => hasGold);
  const scoredBefore = planning.documents.filter(({ hasGold }) => hasGold);
  const benchmark = benchmarkDigest(scored.map(({ name, digest }) => ({ id: name, digest })));
  const changes = changesBy(planning, revision, written, revised);
  const movesScores = changes.some(({ kind }) => !HARMLESS.includes(kind));
  return {
    rulebook,
    judge,
    timeLimitSeconds,
    signature: signatureOf({ rulebook, judge, timeLimitSeconds, benchmark }),
    note: toStorable(revision.note),
    amended:
      revision.isOtherData ||
      (!!version && !revision.isOriginal && (version.amended || movesScores)),
    changes,
    written,
    removed,
    draws: revision.scoresAlike
      ? {
          from: basisOf(version!, scoredBefore),
          to: basisOf({ rulebook, timeLimitSeconds }, scored),
        }
      : undefined,
    readings: revision.erases
      ? { from: contextOf(planning.documents), to: contextOf(start) }
      : undefined,
  };
}

// All that a change does to one document, in the order in which it happens: the edit, the decisions
// that are taken in, the comparison of the systems, and the scores that follow.
import type { Policy } from "../../accounts/policy";
import { rewrite, type Rewrite } from "../../benchmarks/tasks/rewrite";
import { digestOf } from "../../digest";
import { scorePrediction } from "../../evaluate/score-prediction";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { hasFormerNames } from "../../formats/fields/former-names";
import { Shape } from "../../formats/predictions/answer/shape";
import { withKind } from "../../formats/names/tags";
import { describeChanges } from "../../gold/changes";
import type { GoldEdit } from "../../gold/editing/types";
import { formatPath } from "../../json/path";
import type { Json } from "../../json/value";
import type { DocumentResult, RulebookName } from "../../scoring";
import { figuresOf, resultAt } from "../../store/figures";
import {
  documentFormat,
  editsFormat,
  flagFormat,
  predictionFormat,
  questionsFormat,
} from "../../store/formats";
import { unpackJson } from "../../store/packing";
import { Spool } from "../../store/spool";
import { ruledOutBy, type StoredFlag, type StoredQuestions } from "../../truth/cells";
import { compareSystems, type Comparing } from "../../truth/tasks/compare";
import { takeDecisions, withClosed } from "../../truth/tasks/decisions";
import { changedCells } from "./changed-cells";
import { correct, placeOf, type Correcting } from "./correct";
import { flagChanges, followFlags } from "./follow-flags";
import { renameDocument, renameFlag } from "./rename";

const ENOUGH_EXAMPLES = 3;

export interface Revising extends Rewrite, StoredQuestions {
  policy: Policy;
  rulebook: RulebookName;
  /** As the newest version has it, with that version's rules. */
  before?: { content: Uint8Array[]; rulebook: RulebookName; draft?: Uint8Array[] };
  /** The edit is one of these: a whole new document, another schema, or typed values. */
  content?: Uint8Array[];
  schema?: Uint8Array[];
  correcting?: Correcting;
  /** The kind of document that it becomes. */
  kind?: string;
  takesDecisions: boolean;
  comparing?: Comparing;
  /** The runs to score. */
  previewed: { system: string; prediction: Uint8Array[] | undefined }[];
  wantsExamples: boolean;
}

/** The document and its flags as they were, but under the names that its fields now have. */
function underNewNames({ before, flags }: Revising, schema: Json | undefined) {
  const document = before && documentFormat.unpack(before.content);
  if (!document || !schema || !hasFormerNames(schema)) return { before: document, flags };
  const shape = Shape.of(schema);
  return {
    before: renameDocument(document, shape),
    flags: flags.map((flag) => renameFlag(flag, shape)),
  };
}

function edit(before: BenchmarkDocument | undefined, schema: Json | undefined, revising: Revising) {
  const { content, correcting, kind, rulebook, policy } = revising;
  let document = content ? documentFormat.unpack(content) : before!;
  if (correcting) return correct(document, correcting, rulebook, policy);
  if (schema) document = { ...document, schema };
  if (kind !== undefined) document = { ...document, tags: withKind(document.tags, kind) };
  return { document, edits: [], warnings: [] };
}

/** A typed value settles whatever was asked about its cell, even if it is the same value. */
function withoutTyped(flags: StoredFlag[], edits: GoldEdit[]): StoredFlag[] {
  const typed = new Set(
    edits.flatMap(({ kind, segments }) => (kind === "add record" ? [] : formatPath(segments))),
  );
  if (!typed.size) return flags;
  return flags.filter(({ isClosed, detail }) => {
    const { kind, path } = flagFormat.unpack(detail).dispute;
    return isClosed || kind === "missing record" || !typed.has(path);
  });
}

/** A closed flag for each record that was removed by hand, so that no draft takes it in again. */
function removalFlags(document: string, edits: GoldEdit[]) {
  return edits
    .filter(({ kind }) => kind === "remove record")
    .map((each) => ({
      document,
      detail: flagFormat.pack({ dispute: placeOf(document, each) }),
      edits: editsFormat.pack([each]),
    }));
}

function scoreAll(
  before: BenchmarkDocument | undefined,
  after: BenchmarkDocument,
  revising: Revising,
) {
  const { rulebook, pages, previewed, wantsExamples } = revising;
  const results: DocumentResult[] = [];
  const examples = [];
  for (const { system, prediction: stored } of after.gold === null ? [] : previewed) {
    const prediction = stored && predictionFormat.unpack(stored);
    // As it would be stored and read back, which leaves out all that a ranking does not need.
    results.push(resultAt(figuresOf([scorePrediction(after, prediction, rulebook, pages)]), 0));

    const isWanted = wantsExamples && examples.length < ENOUGH_EXAMPLES;
    if (!isWanted || !before?.gold || !prediction?.answer) continue;
    const was = { document: before, rulebook: revising.before!.rulebook };
    const cells = changedCells(was, { document: after, rulebook }, prediction.answer);
    examples.push(...cells.map((cell) => ({ ...cell, system, document: after.id })));
  }
  return { results, examples };
}

export function reviseDocument(revising: Revising) {
  const { policy, rulebook, comparing } = revising;
  const schema = revising.schema && unpackJson<Json>(revising.schema);
  const { before, flags: named } = underNewNames(revising, schema);
  const edited = edit(before, schema, revising);
  const isEdited = edited.document !== before;
  const added = removalFlags(edited.document.id, edited.edits);

  // The flags of a draft that is not scored name places in it, and go with it.
  const stored = isEdited ? undefined : revising.before?.draft;
  const draft = stored && documentFormat.unpack(stored);
  const isDraftLost = !!revising.before?.draft && !draft;
  const kept = withoutTyped(named, edited.edits).filter((each) => each.isClosed || !isDraftLost);
  const flags = followFlags(before?.gold ?? null, edited.document.gold, kept);

  const questions = isEdited ? undefined : revising.questions;
  const taking = { document: edited.document, draft, questions, flags, policy, rulebook };
  const decided = revising.takesDecisions ? takeDecisions(taking) : undefined;
  const settled = withClosed(flags, decided?.closed ?? []);

  const ruledOut = ruledOutBy([
    ...settled,
    ...added.map(({ detail, edits }) => ({ detail, isClosed: true, reviews: [{ edits }] })),
  ]);
  const start = decided?.document ?? edited.document;
  const compared =
    comparing && !decided?.waits ? compareSystems(start, comparing, ruledOut) : undefined;
  const after = compared?.document ?? start;
  const followed =
    draft && compared
      ? settled.filter(({ isClosed }) => isClosed)
      : followFlags(edited.document.gold, after.gold, settled);

  const spool = new Spool(revising.spoolPath, revising.keyPrefix);
  const store = (kind: string, bytes: Uint8Array) =>
    spool.add(`${kind}/${digestOf([bytes])}`, bytes);
  const isListed = !!compared && (compared.questions.length > 0 || !!compared.draft);
  const list = isListed && {
    key: store("questions", questionsFormat.bytes(compared.questions)),
    draftKey: compared.draft ? store("gold", documentFormat.bytes(compared.draft)) : null,
    summary: compared.summary,
  };
  const whole = revising.content ? edited.document : before;
  const isRewritten =
    after !== whole || (!revising.content && rulebook !== revising.before?.rulebook);
  const { flags: changed, lostDecisions } = flagChanges(revising.flags, followed);
  return {
    /** Absent if the document is as it came. */
    row: isRewritten ? rewrite(after, rulebook, revising, spool) : undefined,
    /** Undefined if the systems were not compared, and null if that raised nothing. */
    list: compared && (list || null),
    values: spool.list(),
    changes: before && after !== before ? describeChanges(before, after) : [],
    flags: { ...changed, added },
    lostDecisions,
    taken: decided?.taken ?? [],
    leftOut: decided?.leftOut ?? [],
    waits: !!decided?.waits,
    warnings: edited.warnings,
    ...scoreAll(before, after, revising),
  };
}

export type Revised = ReturnType<typeof reviseDocument>;

/** How many of a document's cells were verified. Ground truth that was drafted counts as one more. */
export function countReviewed(content: Uint8Array[]): number {
  const { provenance = {} } = documentFormat.unpack(content);
  return Object.values(provenance).filter((how) => /^(verified|agreed)/.test(how)).length;
}

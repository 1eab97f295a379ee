import type { Policy } from "../../accounts/policy";
import { UserError } from "../../errors";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { applyDecisions } from "../../gold/decisions";
import type { GoldEdit } from "../../gold/editing/types";
import { formatPath, valueAt } from "../../json/path";
import { stringifyJson } from "../../json/value";
import type { Box, RulebookName } from "../../scoring";
import { documentFormat, editsFormat, flagFormat } from "../../store/formats";
import { editsOf, type Answer } from "../answer";
import { cellsOf, type Cell, type StoredFlag, type StoredQuestions } from "../cells";
import { describeEdits, describeOverlap } from "../describe";
import { settle } from "../settle";
import { alikeTo, asShown, groupAlike, queuesOf, type Reviewing } from "./questions";

const MAX_SHOWN_LENGTH = 200;

interface Deciding extends Reviewing {
  content: Uint8Array[];
  rulebook: RulebookName;
  /** The cell to decide or, with no answer, those whose decisions are withdrawn. */
  keys: string[];
  stamp?: string;
  /** How many cells like it were shown as taking the same answer. */
  alike: number;
  answer?: Answer;
  box?: { page: number; bbox: Box };
  by: string;
}

const changedMeanwhile = () =>
  new UserError(
    "conflict",
    "This question changed while you had it open, so nothing was saved. Please look at it again.",
  );

/** The cells that a decision is about, each with its edits, once they are known to fit. */
export function checkDecision(deciding: Deciding) {
  const { policy, rulebook, answer, box, by } = deciding;
  const { cells, queues } = queuesOf(deciding);
  const wanted = new Set(deciding.keys);
  const named = cells.filter(({ key }) => wanted.has(key));
  const storedAs = ({ key, source, dispute, flags }: Cell) => ({
    key,
    source,
    detail: flagFormat.pack({ dispute }),
    flagIds: flags.map(({ id }) => id),
    reportIds: flags.flatMap(({ id, report }) => (report ? id : [])),
  });
  if (!answer) return named.map((cell) => ({ ...storedAs(cell), edits: undefined }));

  const [cell] = named;
  const document = documentFormat.unpack(deciding.content);
  if (!cell || (deciding.stamp && deciding.stamp !== asShown(document, cell).stamp))
    throw changedMeanwhile();
  const alike = deciding.alike ? alikeTo(cell, groupAlike(queues.open)) : [];
  if (alike.length !== deciding.alike) throw changedMeanwhile();

  const decisions = [cell, ...alike].map((each): GoldEdit[] => {
    const { dispute } = asShown(document, each);
    // A draft takes no citations, on which their own system would then be scored.
    const candidates = dispute.candidates.map((candidate) =>
      policy.scoresDrafts ? { ...candidate, citations: [] } : candidate,
    );
    return editsOf(document, { ...dispute, candidates }, answer, by);
  });
  if (box) decisions[0]!.push({ kind: "box", segments: cell.dispute.segments, ...box, by });
  const { refusals } = applyDecisions(document, decisions, rulebook, policy);
  const [refusal] = refusals.values();
  if (refusal) throw new UserError("bad_request", refusal);
  return [cell, ...alike].map((each, at) => ({
    ...storedAs(each),
    edits: editsFormat.pack(decisions[at]!),
  }));
}

export interface DecisionLine {
  document: string;
  key: string;
  path: string;
}

interface Taking extends StoredQuestions {
  document: BenchmarkDocument;
  /** If the questions are about a draft, that. It is taken only once they are all settled. */
  draft?: BenchmarkDocument;
  policy: Policy;
  rulebook: RulebookName;
}

function shownBefore({ gold }: BenchmarkDocument, { kind, segments }: GoldEdit): string {
  const value = kind === "add record" || kind === "dismiss" ? null : valueAt(gold, segments);
  return stringifyJson(value ?? null).slice(0, MAX_SHOWN_LENGTH);
}

/** A report that came after the last decision has not been answered. */
const answeredFlags = ({ flags, votes }: Cell) =>
  flags.flatMap(({ id, report, createdAt }) =>
    report && createdAt > votes.at(-1)!.createdAt ? [] : id,
  );

/** A document with the decisions that are settled and fit, and the flags that those close. */
export function takeDecisions(taking: Taking) {
  const { policy, rulebook, draft } = taking;
  const original = draft ?? taking.document;
  const cells = cellsOf(taking);
  const { settled, disputed, overlaps } = settle(cells);
  const decisions = settled.map(({ edits }) => edits);
  const { document, refusals } = applyDecisions(original, decisions, rulebook, policy);

  const lineOf = ({ key, dispute }: Cell): DecisionLine => ({
    document: original.id,
    key,
    path: dispute.path,
  });
  const leftOut = [
    ...disputed.map((cell) => ({
      ...lineOf(cell),
      reason: describeOverlap(cell, overlaps) ?? "Its reviewers disagree.",
    })),
    ...[...refusals].map(([at, reason]) => ({ ...lineOf(settled[at]!.cells[0]!), reason })),
  ];
  const fitting = settled.filter((_, at) => !refusals.has(at));
  const waits = !!draft && fitting.flatMap((each) => each.cells).length < cells.length;
  const taken = waits ? [] : fitting;
  return {
    document: waits ? taking.document : document,
    waits,
    leftOut,
    closed: taken.flatMap((each) => each.cells.flatMap(answeredFlags)),
    taken: taken.map(({ cells: [cell], edits }) => ({
      ...lineOf(cell!),
      path: formatPath(edits[0].segments),
      before: shownBefore(original, edits[0]),
      decision: describeEdits(edits),
      by: edits[0].by,
    })),
  };
}

export function withClosed(flags: StoredFlag[], closed: string[]): StoredFlag[] {
  const ids = new Set(closed);
  return flags.map((flag) => (ids.has(flag.id) ? { ...flag, isClosed: true } : flag));
}

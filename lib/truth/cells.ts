// A document's questions, reports and decisions, gathered by the place that they are about.
import { digestOf } from "../digest";
import { isAboutRecord, type Dispute } from "../gold/dispute";
import type { GoldEdit } from "../gold/editing/types";
import type { FlagDetail, Question } from "../gold/question";
import type { RuledOut } from "../gold/ruled-out";
import { fieldOfPath, formatPath } from "../json/path";
import { canonicalJson } from "../json/value";
import { editsFormat, flagFormat, questionsFormat } from "../store/formats";
import type { Flag, Review } from "../store/generated/client";

/** With the reviews that count. */
export interface StoredFlag extends Pick<Flag, "id" | "source" | "createdAt"> {
  detail: Uint8Array;
  isClosed: boolean;
  reviews: (Pick<Review, "reviewerId" | "createdAt"> & { edits: Uint8Array })[];
}

/** What is stored about one document's ground truth, as a task is given it. */
export interface StoredQuestions {
  questions: Uint8Array[] | undefined;
  flags: StoredFlag[];
}

export interface Vote {
  reviewerId: string;
  /** The decision, and then any further readings and a box. */
  edits: [GoldEdit, ...GoldEdit[]];
  createdAt: Date;
}

export interface Cell extends Omit<Question, "source"> {
  /** Names it among its document's cells. */
  key: string;
  source: string;
  flags: (Pick<Flag, "id" | "createdAt"> & FlagDetail)[];
  /** Each reviewer's latest word on it, earliest first. */
  votes: Vote[];
}

/** Several missing records may belong at one place. */
function cellKeyOf({ segments, kind, agreed }: Dispute): string {
  const place = [segments, kind === "missing record" ? [agreed] : null];
  return digestOf([canonicalJson(place)]).slice(0, 20);
}

const editsOf = (packed: Uint8Array) => editsFormat.unpack(packed) as Vote["edits"];

const earliestFirst = (a: { createdAt: Date }, b: { createdAt: Date }) =>
  Number(a.createdAt) - Number(b.createdAt);

/** A flag that systems raised comes before reports, since it has their candidates. */
const leadingFirst = (a: StoredFlag, b: StoredFlag) =>
  Number(a.source === "report") - Number(b.source === "report") || earliestFirst(a, b);

export function cellsOf({ questions, flags }: StoredQuestions): Cell[] {
  const cells = new Map<string, Cell>();
  function cellAt(question: Omit<Cell, "key" | "flags" | "votes">): Cell {
    const key = cellKeyOf(question.dispute);
    if (!cells.has(key)) cells.set(key, { ...question, key, flags: [], votes: [] });
    return cells.get(key)!;
  }
  for (const question of questions ? questionsFormat.unpack(questions) : []) cellAt(question);

  const open = flags.filter(({ isClosed }) => !isClosed).sort(leadingFirst);
  for (const { id, source, createdAt, reviews, ...flag } of open) {
    const detail = flagFormat.unpack(flag.detail);
    // Only its reviewer's decision kept it from the last comparison.
    if (!detail.report && !reviews.length) continue;
    const cell = cellAt({ dispute: detail.dispute, source, weight: 0 });
    cell.flags.push({ id, createdAt, ...detail });
    const votes = reviews.map((review) => ({ ...review, edits: editsOf(review.edits) }));
    const all = [...cell.votes, ...votes].sort(earliestFirst);
    const latest = new Map(all.map((vote) => [vote.reviewerId, vote]));
    cell.votes = all.filter((vote) => latest.get(vote.reviewerId) === vote);
  }
  return [...cells.values()];
}

/** The records that closed flags have ruled out, so that no draft takes them in again. */
export function ruledOutBy(
  flags: { isClosed: boolean; detail: Uint8Array; reviews: { edits: Uint8Array }[] }[],
): RuledOut[] {
  return flags.flatMap(({ isClosed, detail, reviews: [review] }) => {
    const edit = isClosed && review ? editsOf(review.edits)[0] : undefined;
    if (edit?.kind !== "remove record" && edit?.kind !== "dismiss") return [];
    const { dispute } = flagFormat.unpack(detail);
    const record = edit.record ?? (isAboutRecord(dispute) && (dispute.gold ?? dispute.agreed));
    return record === false ? [] : { field: fieldOfPath(formatPath(edit.segments)), record };
  });
}

// What a reviewer has before them in one document.
import type { Policy } from "../../accounts/policy";
import { digestOf } from "../../formats/benchmark/read";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { groupBy } from "../../group-by";
import { isAboutRecord } from "../../gold/dispute";
import { withCurrentGold } from "../../gold/follow-disputes";
import { leavesOf } from "../../gold/leaves";
import { isDecisive, type Outlook } from "../../gold/outlook";
import { recordAround } from "../../gold/paths";
import { surroundingsIn } from "../../gold/surroundings";
import { formatPath, valueAt } from "../../json/path";
import { canonicalJson, sameJson, stringifyJson, type Json } from "../../json/value";
import { documentFormat } from "../../store/formats";
import { cellsOf, likenessOf, type Cell, type StoredQuestions } from "../cells";
import { describeEdits, describeOverlap } from "../describe";
import { isUnanimous, settle } from "../settle";
import { byUrgency } from "../urgency";

const MAX_ALIKE = 500;
const MAX_VALUES_OF_A_RECORD = 40;
const MAX_TEXT_LENGTH = 3000;

export type QueueName = "open" | "sample" | "disputed" | "decided";

export interface Reviewing extends StoredQuestions {
  policy: Policy;
  reviewerId: string;
}

const isReported = ({ flags }: Cell) => flags.some(({ report }) => report);

/** Where reviewers must agree, each answers for themselves. */
const voteOf = ({ votes }: Cell, { policy, reviewerId }: Reviewing) =>
  policy.reviewersMustAgree ? votes.find((vote) => vote.reviewerId === reviewerId) : votes.at(-1);

/** The cells of each queue. */
export function queuesOf(reviewing: Reviewing) {
  const cells = cellsOf(reviewing);
  const settlement = settle(cells);
  const removed = new Set(
    settlement.settled.flatMap(({ edits: [{ kind, segments }] }) =>
      kind === "remove record" ? formatPath(segments) : [],
    ),
  );
  const isRemoved = ({ dispute: { segments } }: Cell) =>
    removed.size > 0 && segments.some((_, at) => removed.has(formatPath(segments.slice(0, at))));
  // A report that came after a decision may know something new, so it opens the cell again.
  function isOpen(cell: Cell): boolean {
    const vote = voteOf(cell, reviewing);
    if (!vote) return !isRemoved(cell);
    return cell.flags.some(({ report, createdAt }) => report && createdAt > vote.createdAt);
  }
  const isSample = (cell: Cell) => cell.source === "sample" && !isReported(cell);

  const open = cells.filter(isOpen);
  const queues: Record<QueueName, Cell[]> = {
    open: open.filter((cell) => !isSample(cell)),
    sample: open.filter(isSample),
    disputed: settlement.disputed,
    decided: cells.filter((cell) => voteOf(cell, reviewing)),
  };
  return { cells, queues, ...settlement };
}

export function tallyQuestions(reviewing: Reviewing) {
  const { cells, queues, settled } = queuesOf(reviewing);
  const seenTwice = cells.filter(({ votes }) => votes.length > 1);
  return {
    open: queues.open.length,
    sample: queues.sample.length,
    disputed: queues.disputed.length,
    decided: queues.decided.length,
    reported: queues.open.filter(isReported).length,
    settled: settled.length,
    seenTwice: seenTwice.length,
    agreed: seenTwice.filter(isUnanimous).length,
  };
}

export type Tally = ReturnType<typeof tallyQuestions>;

/** Each of some open cells, with those that can be answered together with it. */
export function groupAlike(open: Cell[]): Map<Cell, Cell[]> {
  const isAlone = (cell: Cell) => isReported(cell) || cell.source === "sample";
  const byLikeness = groupBy(open, (cell) => (isAlone(cell) ? cell.key : likenessOf(cell.dispute)));
  return new Map(
    [...byLikeness.values()].map(([first, ...rest]) => [first!, rest.slice(0, MAX_ALIKE)]),
  );
}

/**
 * A cell as it is shown. A decision brings the stamp back, so that it never lands on something that
 * has changed meanwhile.
 */
export function asShown({ gold }: BenchmarkDocument, cell: Cell) {
  const dispute = withCurrentGold(cell.dispute, gold);
  const row = recordAround(dispute.segments);
  const isInside = row.length > 0 && row.length < dispute.segments.length;
  const record = isInside ? valueAt(gold, row) : undefined;
  const seen = [dispute.candidates.map(({ value }) => value), dispute.gold, record ?? null];
  return { dispute, record, stamp: digestOf([canonicalJson(seen)]).slice(0, 16) };
}

function valuesOf(record: Json): [path: string, text: string][] {
  return [...leavesOf(record)]
    .slice(0, MAX_VALUES_OF_A_RECORD)
    .map(({ segments, value }) => [formatPath(segments), String(value).slice(0, MAX_TEXT_LENGTH)]);
}

interface Listing extends Reviewing {
  /** The document, or its draft if the questions are about that. */
  content: Uint8Array[];
  queue: QueueName;
  limit: number;
  /** The cell to put first. */
  first?: string;
  runs: string[];
  outlook?: Pick<Outlook, "leader" | "contenders">;
}

export function listQuestions(listing: Listing) {
  const { queue, runs, outlook } = listing;
  const document = documentFormat.unpack(listing.content);
  const surroundingsOf = surroundingsIn(document);
  const { queues, overlaps } = queuesOf(listing);
  const groups = queue === "open" ? groupAlike(queues.open) : undefined;

  const ordered = [...(groups?.keys() ?? queues[queue])]
    .map((cell) => ({
      cell,
      isReported: isReported(cell),
      isDecisive: !!outlook && cell.camps.length > 0 && isDecisive(cell.camps, runs, outlook),
      weight: cell.weight,
    }))
    .sort(byUrgency)
    .sort((a, b) => Number(b.cell.key === listing.first) - Number(a.cell.key === listing.first));

  return ordered.slice(0, listing.limit).map(({ cell, ...urgency }) => {
    const { dispute, record, stamp } = asShown(document, cell);
    const vote = voteOf(cell, listing);
    // Others' decisions are not shown first, so that they sway nobody.
    const others = vote && !isUnanimous(cell) ? cell.votes.filter((each) => each !== vote) : [];
    const cited = cell.flags.flatMap(
      ({ report, surroundings }) => (report && surroundings?.places) ?? [],
    );
    const { places } = surroundingsOf(dispute);
    return {
      ...urgency,
      key: cell.key,
      stamp,
      document: document.id,
      path: dispute.path,
      isDraft: cell.source === "draft",
      isRecord: isAboutRecord(dispute),
      inList: recordAround(dispute.segments).length > 0,
      record: record === undefined ? undefined : valuesOf(record),
      places: places.length ? places : cited,
      reports: cell.flags.flatMap(({ report }) => report ?? []),
      alike: groups?.get(cell)?.length ?? 0,
      choices: dispute.candidates.map(({ value, voices, citations }) => ({
        text: value === null ? null : stringifyJson(value).slice(0, MAX_TEXT_LENGTH),
        values: typeof value === "object" && value !== null ? valuesOf(value) : undefined,
        stands: sameJson(value, dispute.gold),
        systems: voices,
        citations,
      })),
      decided: vote && describeEdits(vote.edits),
      dissent: others.map(({ edits }) => describeEdits(edits)),
      overlap: describeOverlap(cell, overlaps),
    };
  });
}

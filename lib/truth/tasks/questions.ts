// What a reviewer has before them in one document.
import type { Policy } from "../../accounts/policy";
import { digestOf } from "../../digest";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { placeFinder } from "../../gold/places";
import { groupBy } from "../../group-by";
import { isAboutRecord } from "../../gold/dispute";
import { withCurrentGold } from "../../gold/follow-disputes";
import { leavesOf } from "../../gold/leaves";
import { habitOf, likenessOf, MAX_ALIKE } from "../../gold/likeness";
import { recordAround } from "../../gold/paths";
import { formatPath, valueAt } from "../../json/path";
import { canonicalJson, sameJson, stringifyJson, type Json } from "../../json/value";
import { descriptionsIn, titlesIn } from "../../leaderboard/cells/titles";
import { documentFormat } from "../../store/formats";
import { cellsOf, type Cell, type StoredQuestions } from "../cells";
import { describeEdits, describeOverlap } from "../describe";
import { isUnanimous, settle } from "../settle";
import { byUrgency } from "../urgency";

const MAX_EXAMPLES = 100;
const MAX_EXAMPLE_LENGTH = 120;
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

const groupOf = (cell: Cell) =>
  isReported(cell) || cell.source === "sample"
    ? cell.key
    : (cell.likeness ?? likenessOf(cell.dispute));

export const groupAlike = (open: Cell[]) => groupBy(open, groupOf);

/** The other open cells that can be answered together with one. */
export function alikeTo(cell: Cell, groups: Map<string, Cell[]>): Cell[] {
  return (groups.get(groupOf(cell)) ?? []).filter((each) => each !== cell).slice(0, MAX_ALIKE);
}

/** Where a cell is, and what each of its choices says, in brief. */
function exampleOf({ dispute: { path, candidates } }: Cell) {
  const textOf = (value: Json) => [...leavesOf(value)].map((leaf) => leaf.value).join(", ");
  return { path, texts: candidates.map(({ value }) => textOf(value).slice(0, MAX_EXAMPLE_LENGTH)) };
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
  drawn?: string;
}

export function listQuestions(listing: Listing) {
  const { queue } = listing;
  const document = documentFormat.unpack(listing.content);
  const placesOf = placeFinder(document);
  const titlesOf = titlesIn(document.schema);
  const descriptionOf = descriptionsIn(document.schema);
  const { queues, overlaps } = queuesOf(listing);
  const groups = queue === "open" ? groupAlike(queues.open) : undefined;

  const isAsked = ({ key }: Cell) => key === listing.first || key === listing.drawn;
  const cells = groups && [...groups.values()].map((group) => group.find(isAsked) ?? group[0]!);

  const ordered = (cells ?? queues[queue])
    .map((cell) => ({
      cell,
      isReported: isReported(cell),
      isDrawn: cell.key === listing.drawn,
      weight: cell.weight,
    }))
    .sort(byUrgency)
    .sort((a, b) => Number(b.cell.key === listing.first) - Number(a.cell.key === listing.first));

  return ordered.slice(0, listing.limit).map(({ cell, ...urgency }) => {
    const alike = groups ? alikeTo(cell, groups) : [];
    const { dispute, record, stamp } = asShown(document, cell);
    const vote = voteOf(cell, listing);
    // Others' decisions are not shown first, so that they sway nobody.
    const others = vote && !isUnanimous(cell) ? cell.votes.filter((each) => each !== vote) : [];
    const cited = cell.flags.flatMap(
      ({ report, surroundings }) => (report && surroundings?.places) ?? [],
    );
    const places = placesOf(dispute);
    return {
      ...urgency,
      key: cell.key,
      stamp,
      document: document.id,
      path: dispute.path,
      field: titlesOf(dispute.segments).join(" › "),
      description: descriptionOf(dispute.segments)?.slice(0, MAX_TEXT_LENGTH),
      isDraft: cell.source === "draft",
      // What stands in an account's draft is only the systems' vote, and naming it would sway the answer.
      isVoted: !listing.policy.isContest && dispute.candidates.every(({ voices }) => voices.length),
      isRecord: isAboutRecord(dispute),
      inList: recordAround(dispute.segments).length > 0,
      record: record === undefined ? undefined : valuesOf(record),
      places: places.length ? places : cited,
      reports: cell.flags.flatMap(({ report }) => report ?? []),
      alike: alike.length,
      examples: alike.slice(0, MAX_EXAMPLES).map(exampleOf),
      likeness: groups && groupOf(cell),
      habit: habitOf(dispute),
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

/** A document's share of a habit: the first of its open cells, which the others go with. */
export function listAlike(listing: Reviewing & { content: Uint8Array[]; likeness: string }) {
  const groups = groupAlike(queuesOf(listing).queues.open);
  const [cell] = groups.get(listing.likeness) ?? [];
  if (!cell) return undefined;
  const document = documentFormat.unpack(listing.content);
  const alike = alikeTo(cell, groups);
  return {
    document: document.id,
    key: cell.key,
    stamp: asShown(document, cell).stamp,
    alike: alike.length,
    examples: [cell, ...alike].slice(0, MAX_EXAMPLES).map(exampleOf),
  };
}

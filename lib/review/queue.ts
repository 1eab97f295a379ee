import { requireAccount } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { fileExtension } from "../benchmarks/document-file";
import type { FlagDetail } from "../benchmarks/flag-detail";
import { documentsOf, versionInReview } from "../benchmarks/versions";
import type { Cited, DisputeKind } from "../gold/dispute";
import { recordAround } from "../gold/paths";
import { stringifyJson } from "../json/value";
import { db } from "../store/client";
import type { Prisma } from "../store/generated/client";
import { agreementJobId, findVoices } from "./agreement";
import { groupByCell, touchedCells, type ReviewCell } from "./cells";
import { showCurrentGold } from "./current-gold";
import { describeEdits, describeOverlap } from "./describe";
import { findReviewed } from "./find";
import { seenOf } from "./seen";
import { isUnanimous, settle, type Overlap } from "./settle";

export const FLAGS_A_PAGE = 200;
export const QUEUES = { open: "Open to you", disputed: "Reviewers disagree", all: "All flags" };

/** One cell, however many flags it has. */
export interface QueueItem {
  id: string;
  document: string;
  /** That of the document's file, if it has one. */
  extension: string | null;
  path: string;
  kind: DisputeKind;
  source: string;
  inList: boolean;
  gold: string;
  of: number;
  /** To send back with a decision. A candidate has its own. */
  seen: string;
  candidates: { text: string; voices: string[]; citations: Cited[]; seen: string }[];
  surroundings: FlagDetail["surroundings"];
  reports: NonNullable<FlagDetail["report"]>[];
  /** This reviewer's own decision. Others' are not shown first, so that they do not sway it. */
  decided?: string;
  /** The decisions of others, once this reviewer has decided and they disagree. */
  dissent: string[];
  /** Which decision on another cell contradicts those on this one. */
  overlap?: string;
}

const voteOf = ({ votes }: ReviewCell, reviewerId: string) =>
  votes.find((vote) => vote.reviewerId === reviewerId);

/** A report that came after a decision may know something new, so it opens the cell again. */
function isOpenTo(cell: ReviewCell, reviewerId: string): boolean {
  const own = voteOf(cell, reviewerId);
  return !own || cell.flags.some((flag) => flag.detail.report && flag.createdAt > own.createdAt);
}

function itemOf(cell: ReviewCell, reviewerId: string, overlaps: Overlap[]) {
  const [{ id, source, detail }] = cell.flags;
  const { dispute, surroundings } = detail;
  const own = voteOf(cell, reviewerId);
  const others = own && !isUnanimous(cell) ? cell.votes.filter((vote) => vote !== own) : [];
  return {
    id,
    document: cell.document,
    source,
    reports: cell.flags.flatMap((flag) => flag.detail.report ?? []),
    surroundings,
    path: dispute.path,
    kind: dispute.kind,
    inList: recordAround(dispute.segments).length > 0,
    gold: stringifyJson(dispute.gold),
    of: dispute.of,
    seen: seenOf(detail),
    candidates: dispute.candidates.map((candidate) => ({
      text: stringifyJson(candidate.value),
      voices: candidate.voices,
      citations: candidate.citations,
      seen: seenOf(detail, candidate),
    })),
    decided: own && describeEdits(own.edits),
    dissent: others.map(({ edits }) => describeEdits(edits)),
    overlap: describeOverlap(cell, overlaps),
  };
}

const leadOf = ({ flags }: ReviewCell) => flags[0].id;

export async function reviewQueue(
  viewer: Viewer,
  slug: string,
  show: keyof typeof QUEUES,
  offset = 0,
) {
  const benchmark = await findReviewed(viewer, slug);
  const { id: reviewerId } = requireAccount(viewer);
  const version = await versionInReview(benchmark);
  const touched = await touchedCells(version);
  const { settled, disputed, overlaps } = settle(touched);

  // A cell with one flag is told apart by its reviews, so that the lists of ids stay short.
  const shared = touched.filter(({ flags }) => flags.length > 1);
  const followers = shared.flatMap(({ flags }) => flags.slice(1).map(({ id }) => id));
  const filters: Record<typeof show, Prisma.FlagWhereInput> = {
    all: { id: { notIn: followers } },
    disputed: { id: { in: disputed.map(leadOf) } },
    open: {
      OR: [
        { id: { notIn: [...followers, ...shared.map(leadOf)] }, reviews: { none: { reviewerId } } },
        { id: { in: shared.filter((cell) => isOpenTo(cell, reviewerId)).map(leadOf) } },
      ],
    },
  };
  const where = { versionId: version.id, ...filters[show] };
  const [flags, total, drafts, job, voices, documents] = await Promise.all([
    db().flag.findMany({
      where,
      orderBy: [{ strength: "desc" }, { document: "asc" }, { cellKey: "asc" }],
      skip: offset,
      take: FLAGS_A_PAGE,
    }),
    db().flag.count({ where }),
    db().document.count({ where: { versionId: version.id, draftKey: { not: null } } }),
    db().job.findUnique({ where: { id: agreementJobId(version) } }),
    findVoices(benchmark.id),
    documentsOf(version),
  ]);
  const byLead = new Map(touched.map((cell) => [leadOf(cell), cell]));
  const cells = flags.flatMap((flag) => byLead.get(flag.id) ?? groupByCell([flag]));
  await showCurrentGold(version, cells);
  const extensions = new Map(documents.map((each) => [each.name, fileExtension(each)]));
  const items = cells.map((cell): QueueItem => ({
    ...itemOf(cell, reviewerId, overlaps),
    extension: extensions.get(cell.document) ?? null,
  }));

  const seenTwice = touched.filter(({ votes }) => votes.length > 1);
  const counts = {
    total,
    drafts,
    settled: settled.length,
    disputed: disputed.length,
    seenTwice: seenTwice.length,
    agreed: seenTwice.filter(isUnanimous).length,
  };
  return { benchmark, version, items, job, counts, voices: voices.map(({ name }) => name) };
}

import { findBenchmark, requireAccount, validReviews } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import type { FlagDetail } from "../benchmarks/flag-detail";
import { documentsOf, versionInReview } from "../benchmarks/versions";
import type { Cited, DisputeKind } from "../gold/dispute";
import type { GoldEdit } from "../gold/edits";
import { recordAround } from "../gold/paths";
import { stringifyJson } from "../json/value";
import { db } from "../store/client";
import { unpackJson } from "../store/packing";
import { agreementJobId, findVoices } from "./agreement";
import { settledEdits } from "./decide";

export const FLAGS_A_PAGE = 200;
export const QUEUES = { open: "Open to you", disputed: "Reviewers disagree", all: "All flags" };

export interface QueueItem {
  id: string;
  document: string;
  hasPdf: boolean;
  path: string;
  kind: DisputeKind;
  source: string;
  inList: boolean;
  gold: string;
  of: number;
  candidates: { text: string; voices: string[]; citations: Cited[] }[];
  surroundings: FlagDetail["surroundings"];
  report?: FlagDetail["report"];
  /** This reviewer's own decision. Others' are not shown first, so that they do not sway it. */
  decided?: string;
  /** The decisions of others, once this reviewer has decided and they disagree. */
  dissent: string[];
}

const EDIT_NAMES: Partial<Record<GoldEdit["kind"], string>> = {
  confirm: "keep the gold",
  dismiss: "keep the gold",
  blank: "mark blank",
};

const describeEdits = ({ edits }: { edits: Uint8Array }) =>
  unpackJson<GoldEdit[]>(edits)
    .map((edit) =>
      "value" in edit
        ? `${edit.kind} ${stringifyJson(edit.value).slice(0, 200)}`
        : (EDIT_NAMES[edit.kind] ?? edit.kind),
    )
    .join(", ");

export async function reviewQueue(
  viewer: Viewer,
  slug: string,
  show: keyof typeof QUEUES,
  offset = 0,
) {
  const benchmark = await findBenchmark(viewer, slug, "review");
  const { id: reviewerId } = requireAccount(viewer);
  const version = await versionInReview(benchmark);
  const where = { versionId: version.id };
  const valid = validReviews(benchmark.id);
  const reviewed = await db().flag.findMany({
    where: { ...where, reviews: { some: valid } },
    select: { id: true, reviews: { where: valid } },
  });
  const disputed = reviewed.filter(({ reviews }) => !settledEdits(reviews)).map(({ id }) => id);
  const mine = {
    ...where,
    ...{ open: { reviews: { none: { reviewerId } } }, disputed: { id: { in: disputed } }, all: {} }[
      show
    ],
  };
  const [flags, total, drafts, job, voices, documents] = await Promise.all([
    db().flag.findMany({
      where: mine,
      include: { reviews: { where: valid } },
      orderBy: [{ strength: "desc" }, { document: "asc" }, { cellKey: "asc" }],
      skip: offset,
      take: FLAGS_A_PAGE,
    }),
    db().flag.count({ where: mine }),
    db().document.count({ where: { ...where, draftKey: { not: null } } }),
    db().job.findUnique({ where: { id: agreementJobId(version) } }),
    findVoices(benchmark.id),
    documentsOf(version),
  ]);
  const items = flags.map(({ id, document, source, detail, reviews }): QueueItem => {
    const { dispute, surroundings, report } = unpackJson<FlagDetail>(detail);
    const own = reviews.find((review) => review.reviewerId === reviewerId);
    return {
      id,
      document,
      source,
      report,
      surroundings,
      hasPdf: documents.some(({ name, fileKey }) => name === document && fileKey),
      path: dispute.path,
      kind: dispute.kind,
      inList: recordAround(dispute.segments).length > 0,
      gold: stringifyJson(dispute.gold),
      of: dispute.of,
      candidates: dispute.candidates.map(({ value, voices, citations }) => ({
        text: stringifyJson(value),
        voices,
        citations,
      })),
      decided: own && describeEdits(own),
      dissent:
        own && !settledEdits(reviews)
          ? reviews.filter((review) => review !== own).map(describeEdits)
          : [],
    };
  });
  const seenTwice = reviewed.filter(({ reviews }) => reviews.length > 1).length;
  const counts = {
    total,
    drafts,
    settled: reviewed.length - disputed.length,
    seenTwice,
    agreed: seenTwice - disputed.length,
  };
  return { benchmark, version, items, job, counts, voices: voices.map(({ name }) => name) };
}

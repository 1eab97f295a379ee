import { validReviews } from "../accounts/access";
import { cellKeyOf, type FlagDetail } from "../benchmarks/flag-detail";
import type { VersionInfo } from "../benchmarks/versions";
import type { Dispute } from "../gold/dispute";
import type { GoldEdit } from "../gold/edits";
import { canonicalJson } from "../json/value";
import { db, type Transaction } from "../store/client";
import type { Flag, Review } from "../store/generated/client";
import { unpackJson } from "../store/packing";

export interface ReadFlag extends Pick<Flag, "id" | "source" | "createdAt"> {
  detail: FlagDetail;
}

export interface Vote {
  reviewerId: string;
  /** The decision, then perhaps a box. */
  edits: [GoldEdit, ...GoldEdit[]];
  createdAt: Date;
}

/** A place in the gold, with every flag that doubts it and every reviewer's latest word on it. */
export interface ReviewCell {
  document: string;
  /** The first stands for the cell in the queue. */
  flags: [ReadFlag, ...ReadFlag[]];
  /** Earliest first. */
  votes: Vote[];
}

type StoredFlag = Flag & { reviews?: Review[] };

export const disputeOf = ({ flags }: ReviewCell) => flags[0].detail.dispute;

const placeOf = ({ document, segments, kind, agreed }: Dispute) =>
  canonicalJson([document, segments, kind === "missing record" ? [agreed] : null]);

function votesOf(flags: StoredFlag[]): Vote[] {
  const reviews = flags
    .flatMap((flag) => flag.reviews ?? [])
    .sort((a, b) => Number(a.createdAt) - Number(b.createdAt));
  const latest = new Map(reviews.map((review) => [review.reviewerId, review]));
  return reviews
    .filter((review) => latest.get(review.reviewerId) === review)
    .map(({ reviewerId, edits, createdAt }) => ({
      reviewerId,
      edits: unpackJson<Vote["edits"]>(edits),
      createdAt,
    }));
}

/** A flag that systems raised comes before reports, since it has their candidates. */
const leadingFirst = (a: Flag, b: Flag) =>
  Number(a.source === "report") - Number(b.source === "report") ||
  Number(a.createdAt) - Number(b.createdAt) ||
  a.id.localeCompare(b.id);

export function groupByCell(flags: StoredFlag[]): ReviewCell[] {
  const groups = new Map<string, { stored: StoredFlag; read: ReadFlag }[]>();
  for (const stored of flags.toSorted(leadingFirst)) {
    const { id, source, createdAt } = stored;
    const detail = unpackJson<FlagDetail>(stored.detail);
    const place = placeOf(detail.dispute);
    if (!groups.has(place)) groups.set(place, []);
    groups.get(place)!.push({ stored, read: { id, source, createdAt, detail } });
  }
  return [...groups.values()].map((group) => ({
    document: group[0]!.stored.document,
    flags: group.map(({ read }) => read) as ReviewCell["flags"],
    votes: votesOf(group.map(({ stored }) => stored)),
  }));
}

const KINDS_OF_A_CELL = [
  "wrong value",
  "gold lacks it",
  "only gold has it",
  "extra record",
] as const;

/**
 * The cells that someone has reported or reviewed. Every other flag is a cell of its own with no
 * votes, and there may be too many of those to read.
 */
export async function touchedCells(
  version: VersionInfo,
  { document, tx = db() }: { document?: string; tx?: Transaction } = {},
): Promise<ReviewCell[]> {
  const where = { versionId: version.id, document };
  const touched = await tx.flag.findMany({
    where: { ...where, OR: [{ source: "report" }, { reviews: { some: {} } }] },
    include: { reviews: { where: validReviews(version.benchmarkId) } },
  });
  const keys = new Set<string>();
  const wanted = new Set<string>();
  for (const flag of touched) {
    const { dispute } = unpackJson<FlagDetail>(flag.detail);
    if (dispute.kind === "missing record") continue;
    for (const kind of KINDS_OF_A_CELL) {
      const key = cellKeyOf({ dispute: { ...dispute, kind } });
      keys.add(key);
      wanted.add(`${key} ${flag.document}`);
    }
  }
  const known = new Set(touched.map(({ id }) => id));
  const alike = await tx.flag.findMany({ where: { ...where, cellKey: { in: [...keys] } } });
  const beside = alike.filter(
    (flag) => !known.has(flag.id) && wanted.has(`${flag.cellKey} ${flag.document}`),
  );
  return groupByCell([...touched, ...beside]);
}

import { isAboutRecord, type Dispute } from "../../gold/dispute";
import { countLeaves } from "../../gold/leaves";
import { tiedWithGold } from "../../gold/provisional";
import { fieldOfPath, formatPath } from "../../json/path";
import { sameJson } from "../../json/value";

/**
 * What the runs stand to gain or lose by a disagreement, without its values. Stored with a flag.
 */
export type Stake = {
  field: string;
  isRecord: boolean;
  /** One for each candidate: who gives it, and how many cells it has. */
  camps: { runs: string[]; cells: number }[];
  /** The camp whose value is the ground truth for now, and all those that are scored as right. */
  standing: number;
  credited: number[];
  /** Its number in the document, and those of the disputed records that it lies in. */
  number: number;
  within: number[];
  /** The document has more disagreements than were listed. */
  isPartial: boolean;
};

interface Options {
  runOf(voice: string): string;
  /** Tied values are all accepted, as in a draft. */
  acceptsTies: boolean;
  isPartial: boolean;
}

/** The stakes of one document's disputes. */
export function stakesOf(disputes: Dispute[], { runOf, acceptsTies, isPartial }: Options): Stake[] {
  const records = new Map(
    disputes.flatMap(({ kind, path }, number) => (kind === "extra record" ? [[path, number]] : [])),
  );
  return disputes.map((dispute, number) => {
    const { candidates, gold, segments } = dispute;
    const standing = candidates.findIndex(({ value }) => sameJson(value, gold));
    const tied = acceptsTies ? tiedWithGold(dispute) : [];
    return {
      field: fieldOfPath(dispute.path),
      isRecord: isAboutRecord(dispute),
      camps: candidates.map(({ voices, value }) => ({
        runs: voices.map(runOf),
        cells: countLeaves(value),
      })),
      standing,
      credited: [standing, ...tied.map((candidate) => candidates.indexOf(candidate))],
      number,
      within: segments.flatMap((_, at) => records.get(formatPath(segments.slice(0, at))) ?? []),
      isPartial,
    };
  });
}

import { intervalOfRounded } from "../accounts/hidden-answers";
import type { Summary } from "../scoring";
import { Bootstrap } from "../stats/bootstrap";
import { boundedDifference } from "../stats/bounded";
import { approximatePairedTest } from "../stats/paired-test";
import { comparable, rankAmong, rankRange } from "../stats/ranks";
import { documentWeights } from "../stats/sample";
import type { Slice } from "./catalog";
import { reportedEntries, standingOf, type Entry } from "./entries";
import { scoresOf, summaryOf, type Run } from "./runs";
import type { Standings } from "./standings";

/**
 * One slice of a board, ranked. Intervals and rank ranges are costly, so they are worked out only
 * for the entries shown.
 */
export class Ranking {
  /** Best first. Among equals the earlier submission comes first, and reported results last. */
  readonly entries: Entry[];
  private readonly runs = new Map<Entry, Run>();
  private readonly narrower = new Map<string, Summary>();
  private readonly scores = new Map<Entry, number[]>();

  constructor(
    private readonly standings: Standings,
    readonly slice: Slice,
  ) {
    for (const run of slice.positions.length ? standings.current : [])
      this.runs.set(this.entryOf(run), run);
    const byScore = (a: Entry, b: Entry) => comparable(b.valueF1!) - comparable(a.valueF1!);
    const ranked = [...this.runs.keys()].sort(byScore);
    ranked.forEach(
      (entry, at) =>
        (entry.rank =
          at > 0 && byScore(entry, ranked[at - 1]!) === 0 ? ranked[at - 1]!.rank : at + 1),
    );
    this.entries = [...ranked, ...reportedEntries(standings.reported, slice)].sort(byScore);
  }

  runOf(entry: Entry): Run | undefined {
    return this.runs.get(entry);
  }

  /**
   * The rank that a run has, or would take in place of its system's present entry, and out of how
   * many.
   */
  placeOf(run: Run): { rank: number; of: number } {
    const rivals = [...this.runs]
      .filter(([, other]) => other.submission.systemId !== run.submission.systemId)
      .map(([entry]) => entry.valueF1!);
    return {
      rank: rankAmong(summaryOf(this.standings.benchmark, run, this.slice).valueF1 ?? 0, rivals),
      of: rivals.length + 1,
    };
  }

  /** Fills in the interval and rank range of the given entries. */
  withCertainty(entries: Entry[]): Entry[] {
    const bootstrap = new Bootstrap(this.slice.strata);
    const weights = documentWeights(this.slice.strata);
    const { hidden } = this.standings.benchmark;
    const { length } = this.slice.positions;
    const pOf = (a: Entry, b: Entry) =>
      hidden
        ? boundedDifference(a.valueF1!, b.valueF1!, length).p
        : approximatePairedTest(this.scoresOf(a), this.scoresOf(b), weights);
    for (const entry of entries.filter((each) => this.runs.has(each) && !each.rankRange)) {
      const rivals = [...this.runs.keys()].filter((other) => other !== entry);
      entry.interval = hidden
        ? intervalOfRounded(entry.valueF1, length)
        : bootstrap.interval(this.scoresOf(entry));
      entry.rankRange = rankRange(
        rivals.map((rival) => ({ gap: rival.valueF1! - entry.valueF1!, p: pOf(entry, rival) })),
      );
    }
    return entries;
  }

  private scoresOf(entry: Entry): number[] {
    if (!this.scores.has(entry))
      this.scores.set(entry, scoresOf(this.runs.get(entry)!, this.slice));
    return this.scores.get(entry)!;
  }

  /** A run's figures on a part of this slice. */
  within(run: Run, part: Slice): Summary {
    const key = `${run.scoringId} ${part.tags.join()}`;
    if (!this.narrower.has(key))
      this.narrower.set(key, summaryOf(this.standings.benchmark, run, part));
    return this.narrower.get(key)!;
  }

  private entryOf(run: Run): Entry {
    const { submission, costSpread } = run;
    const { id, system, systemId, organisation, category, ownerId, createdAt } = submission;
    return {
      submissionId: id,
      system,
      organisation,
      category,
      standing: standingOf(submission),
      rank: null,
      publishedRank: null,
      rankRange: null,
      interval: null,
      ...summaryOf(this.standings.benchmark, run, this.slice),
      costSpread,
      sawAnswers: submission.sawAnswers,
      submissions: this.standings.history(systemId).length,
      attempts: this.standings.attempts.get(ownerId) ?? null,
      submittedAt: createdAt.toISOString(),
    };
  }
}
